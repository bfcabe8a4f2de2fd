"""Words, clues, deduction and the computer players. Pure Python and NumPy."""
