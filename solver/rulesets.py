"""The rule sets, counts and colours: what a guess tells you about a secret."""

from collections import Counter

import numpy as np

from solver.clues import Clues, Conflict, History, Knowledge, Move, RuleSet
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.lexicon import Indices, WordTable

# In order of how much they tell. A colour clue is these as the digits of a number in base 3.
_GREY, _YELLOW, _GREEN = _SHADES = "-yg"


class Counts:
    """The number of shared letters, each counted as often as it occurs in both words."""

    name = "counts"

    def clue_count(self, length: int) -> int:
        return length + 1

    def clue(self, guess: str, secret: str) -> int:
        unmatched = secret
        for letter in guess:
            unmatched = unmatched.replace(letter, "", 1)
        return len(secret) - len(unmatched)

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        holds = table.holds if secrets is None else table.holds.take(secrets, axis=1)
        shared: Clues = holds[table.pairs[guesses].T].sum(axis=0, dtype=np.uint8)
        return shared

    def show(self, move: Move) -> int:
        return move.clue

    def knowledge(self, history: History, alphabet: str) -> Knowledge:
        return {
            "proven": proven_letters(history, alphabet),
            "absent": absent_letters(history),
            "impossible": impossible_letters(history, alphabet),
        }

    def ignored_clue(self, history: History, word: str) -> Conflict | None:
        return None  # Counts have no hard mode.


class Colours:
    """A colour for each tile. Greens are settled first, then yellows from left to right."""

    name = "colours"

    def clue_count(self, length: int) -> int:
        return int(3**length)

    def clue(self, guess: str, secret: str) -> int:
        unused = Counter(held for tried, held in zip(guess, secret, strict=True) if tried != held)
        clue = 0
        for tried, held in zip(guess, secret, strict=True):
            colour = _GREEN if tried == held else _YELLOW if unused[tried] > 0 else _GREY
            unused[tried] -= colour == _YELLOW
            clue = clue * 3 + _SHADES.index(colour)
        return clue

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        tried, held, copies = table.letters[guesses], table.letters, table.copies
        if secrets is not None:
            held, copies = held[secrets], copies.take(secrets, axis=1)
        held = np.ascontiguousarray(held.T)
        green = [tried[:, place, None] == held[place] for place in range(table.length)]
        clues = np.zeros(green[0].shape, np.min_scalar_type(self.clue_count(table.length)))
        for place in range(table.length):
            # The secret's copies of this letter, less those used by earlier tiles and greens.
            spare = copies[tried[:, place]]
            for other in range(table.length):
                twice = np.flatnonzero(tried[:, other] == tried[:, place])
                if other != place and len(twice):
                    spare[twice] -= 1 if other < place else green[other][twice]
            clues = clues * 3 + green[place] + (green[place] | (spare > 0))
        return clues

    def show(self, move: Move) -> str:
        powers = reversed(range(len(move.word)))
        return "".join(_SHADES[move.clue // 3**power % 3] for power in powers)

    def knowledge(self, history: History, alphabet: str) -> Knowledge:
        proven: Counter[str] = Counter()
        best: dict[str, str] = {}
        for move in history:
            proven |= self._found(move)
            for letter, colour in zip(move.word, self.show(move), strict=True):
                best[letter] = max(colour, best.get(letter, _GREY), key=_SHADES.index)
        absent = sorted(letter for letter, colour in best.items() if colour == _GREY)
        return {"proven": dict(proven), "absent": absent, "colours": best}

    def ignored_clue(self, history: History, word: str) -> Conflict | None:
        for move in reversed(history):
            earlier = move.word
            for place, colour in enumerate(self.show(move)):
                if colour == _GREEN and word[place] != earlier[place]:
                    return Conflict(earlier, earlier[place], "is_at", place + 1)
            for letter, copies in self._found(move).items():
                if word.count(letter) < copies:
                    return Conflict(earlier, letter, "at_least", copies)
        return None

    def conflict(self, earlier: Move, word: str) -> Conflict:
        """What a clue showed that a word, which does not fit it, goes against."""
        if unused := self.ignored_clue([earlier], word):
            return unused
        tiles = list(zip(earlier.word, self.show(earlier), strict=True))
        for letter in (letter for letter, colour in tiles if colour == _GREY):
            copies = sum(tried == letter and colour != _GREY for tried, colour in tiles)
            if word.count(letter) > copies:
                return Conflict(earlier.word, letter, "at_most", copies)
        place = next(
            n for n, (tried, colour) in enumerate(tiles) if tried == word[n] and colour != _GREEN
        )
        return Conflict(earlier.word, word[place], "is_not_at", place + 1)

    def _found(self, move: Move) -> Counter[str]:
        tiles = zip(move.word, self.show(move), strict=True)
        return Counter(letter for letter, colour in tiles if colour != _GREY)


COUNTS = Counts()
COLOURS = Colours()
RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (COUNTS, COLOURS)}
