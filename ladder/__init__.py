"""Quick match and ratings."""
