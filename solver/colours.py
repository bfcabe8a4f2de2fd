from collections import Counter

import numpy as np

from solver.clues import History, Knowledge, Move
from solver.spelling import WORD_LENGTH
from solver.table import Clues, Indices, WordTable

# In order of how much they tell. A clue is these as the digits of a number in base 3.
GREY, YELLOW, GREEN = COLOURS = "-yg"
PLACES = ("1st", "2nd", "3rd", "4th", "5th")


class Colours:
    """A colour for each tile. Greens are settled first, then yellows from left to right."""

    name = "colours"
    clue_count = 3**WORD_LENGTH

    def clue(self, guess: str, secret: str) -> int:
        unused = Counter(held for tried, held in zip(guess, secret, strict=True) if tried != held)
        clue = 0
        for tried, held in zip(guess, secret, strict=True):
            colour = GREEN if tried == held else YELLOW if unused[tried] > 0 else GREY
            unused[tried] -= colour == YELLOW
            clue = clue * 3 + COLOURS.index(colour)
        return clue

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        columns = slice(None) if secrets is None else secrets
        tried, held, copies = (
            table.letters[guesses],
            table.letters[columns].T,
            table.copies[:, columns],
        )
        green = [tried[:, place, None] == held[place] for place in range(WORD_LENGTH)]
        clues = np.zeros(green[0].shape, dtype=np.uint8)
        for place in range(WORD_LENGTH):
            # The secret's copies of this letter, less those used by earlier tiles and greens.
            spare = copies[tried[:, place]]
            for other in range(WORD_LENGTH):
                twice = np.flatnonzero(tried[:, other] == tried[:, place])
                if other != place and len(twice):
                    spare[twice] -= 1 if other < place else green[other][twice]
            clues = clues * 3 + green[place] + (green[place] | (spare > 0))
        return clues

    def show(self, clue: int) -> str:
        return "".join(COLOURS[clue // 3**power % 3] for power in reversed(range(WORD_LENGTH)))

    def _found(self, word: str, clue: int) -> Counter[str]:
        tiles = zip(word, self.show(clue), strict=True)
        return Counter(letter for letter, colour in tiles if colour != GREY)

    def knowledge(self, history: History) -> Knowledge:
        proven: Counter[str] = Counter()
        best: dict[str, str] = {}
        for word, clue in history:
            proven |= self._found(word, clue)
            for letter, colour in zip(word, self.show(clue), strict=True):
                best[letter] = max(colour, best.get(letter, GREY), key=COLOURS.index)
        absent = sorted(letter for letter, colour in best.items() if colour == GREY)
        return {"proven": dict(proven), "absent": absent, "colours": best}

    def ignored_clue(self, history: History, word: str) -> str | None:
        for earlier, clue in reversed(history):
            showed = f"{earlier.upper()} showed that the"
            for place, colour in enumerate(self.show(clue)):
                if colour == GREEN and word[place] != earlier[place]:
                    return f"{showed} {PLACES[place]} letter is {earlier[place].upper()}."
            for letter, copies in self._found(earlier, clue).items():
                if word.count(letter) < copies:
                    what = "the letter " if copies == 1 else f"{copies} of the letter "
                    return f"{showed} word has {what}{letter.upper()}."
        return None

    def conflict(self, earlier: Move, word: str) -> str:
        """What a clue showed that a word, which does not fit it, goes against."""
        if unused := self.ignored_clue([earlier], word):
            return unused
        showed = f"{earlier.word.upper()} showed that the"
        tiles = list(zip(earlier.word, self.show(earlier.clue), strict=True))
        for letter in (letter for letter, colour in tiles if colour == GREY):
            copies = sum(tried == letter and colour != GREY for tried, colour in tiles)
            if word.count(letter) > copies:
                how_many = f"only {copies} of the" if copies else "no"
                return f"{showed} word has {how_many} letter {letter.upper()}."
        place = next(
            n for n, (tried, colour) in enumerate(tiles) if tried == word[n] and colour != GREEN
        )
        return f"{showed} {PLACES[place]} letter is not {word[place].upper()}."
