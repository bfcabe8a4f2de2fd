"""What rated games do to ratings, and where ratings are shown."""
