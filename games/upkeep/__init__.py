"""Changes to games that no command asks for."""
