"""What every app may use. It knows nothing of players or games."""
