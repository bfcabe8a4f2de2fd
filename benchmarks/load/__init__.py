"""Whole games over real websockets, against one Daphne process on loopback."""
