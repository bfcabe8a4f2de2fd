"""What a guess is worth in each word set, as measured by playing it."""

from solver.word_sets import WordSet

# A short word has many near-twins, so a steady player needs these rows to solve it as often as
# the classic puzzle. A long word gets no fewer than the classic: a person is slow to think of one.
USUAL_ROWS = 6
MORE_ROWS = {3: 8, 4: 7}


def puzzle_rows(word_set: WordSet) -> int:
    """How many guesses a puzzle with colour clues allows."""
    return MORE_ROWS.get(word_set.length, USUAL_ROWS)
