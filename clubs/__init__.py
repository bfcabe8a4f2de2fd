"""Clubs, races and quizzes: more than two people, playing together."""
