"""How a club's members did in the dailies. Nothing here is stored: it is read from attempts."""
