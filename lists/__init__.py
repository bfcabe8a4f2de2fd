"""People's own words: reading them, and the lists in which they are kept."""
