"""What clubs and races have in common: a code, members with nicknames, and a leader."""
