"""Achievements for skill and for variety. They pay no karma."""
