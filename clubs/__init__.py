"""Clubs and races: more than two people, playing together."""
