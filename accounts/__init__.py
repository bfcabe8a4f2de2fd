"""Players: guests and accounts."""
