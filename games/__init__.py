"""Rooms, turns and endings, and the two transports that carry them."""
