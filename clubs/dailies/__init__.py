"""How a club's members did in the dailies."""
