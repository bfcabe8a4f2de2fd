"""A race is rounds of solo boards that share a word and a deadline."""
