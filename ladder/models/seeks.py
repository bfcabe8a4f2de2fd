"""Who is looking for a game."""
