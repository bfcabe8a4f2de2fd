"""The dictionary: which words are accepted, how well people know each, and the words as arrays.

A game keeps the lexicon that it began with. `scripts/build_words.py` makes the shipped lists.
"""

import gzip
import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver.word_sets import CLASSIC, WordSet

# Positions in a lexicon.
Indices = NDArray[np.intp]


class Tier(IntEnum):
    """The values are stored by `Lexicon.dump`, so they never change."""

    EVERYDAY = 0
    FAMILIAR = 1
    RARE = 2
    # Crude or hurtful: offered only when no other word fits.
    CRUDE = 3
    # In a benchmark's lists: may be guessed, and is never the secret.
    GUESS_ONLY = 4
    # A player's guess from outside the lexicon: never the secret, and never offered.
    OBSCURE = 5


# How much likelier than a rare word each tier is to be chosen as a secret.
SECRET_WEIGHTS = np.array([20, 4, 1, 1, 0, 0])


def rarest_secret(*, dealt: bool, common: bool) -> Tier:
    """The last tier that a secret can be from, given how it was chosen."""
    return Tier.EVERYDAY if dealt else Tier.FAMILIAR if common else Tier.CRUDE


class WordTable:
    """Words as arrays, so that a clue against every word costs a few vector additions.

    Each word is a (letter, copy) pair for each tile: GEESE is G1 E1 E2 S1 E3. Two words share as
    many letters as they share pairs.
    """

    def __init__(self, words: Sequence[str], word_set: WordSet) -> None:
        self.length, alphabet = word_set.length, word_set.alphabet
        places = "".join(words).translate({ord(c): place for place, c in enumerate(alphabet)})
        self.letters = np.frombuffer(places.encode("ascii"), np.uint8).reshape(-1, self.length)
        same = self.letters[:, :, None] == self.letters[:, None, :]
        earlier_copies = np.tril(same, k=-1).sum(axis=2)
        every_pair = self.letters.astype(np.intp) * self.length + earlier_copies
        # Only the pairs that occur are numbered, since few words have a third copy of a letter.
        occurs = np.bincount(every_pair.ravel()) > 0
        self.pairs: NDArray[np.uint16] = (np.cumsum(occurs) - 1).astype(np.uint16)[every_pair]
        columns = np.arange(len(words))[:, None]
        self.holds = np.zeros((np.count_nonzero(occurs), len(words)), dtype=np.uint8)
        self.holds[self.pairs, columns] = 1
        # A row for each letter, holding its copies in each word.
        self.copies = np.zeros((len(alphabet), len(words)), dtype=np.int8)
        self.copies[self.letters, columns] = same.sum(axis=2)


class Lexicon:
    def __init__(self, tiers: Mapping[str, Tier], word_set: WordSet = CLASSIC) -> None:
        self.word_set = word_set
        self.words = tuple(sorted(tiers))
        self.index = {word: position for position, word in enumerate(self.words)}
        self.tiers: NDArray[np.uint8] = np.array([tiers[w] for w in self.words], dtype=np.uint8)
        self.everyday = tuple(word for word in self.words if tiers[word] is Tier.EVERYDAY)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def is_as_familiar(self, word: str, tier: Tier) -> bool:
        """Whether the word is here, in this tier or a better known one."""
        return word in self and bool(self.tiers[self.index[word]] <= tier)

    def tier_of(self, word: str) -> Tier:
        return Tier(self.tiers[self.index[word]])

    def words_of(self, tier: Tier) -> list[str]:
        return [self.words[position] for position in np.flatnonzero(self.tiers == tier)]

    def with_tier(self, tier: Tier, words: Iterable[str]) -> Self:
        """A copy in which these words, new to it or not, have this tier."""
        tiers = dict(zip(self.words, map(Tier, self.tiers.tolist()), strict=True))
        return type(self)(tiers | dict.fromkeys(words, tier), self.word_set)

    @cached_property
    def table(self) -> WordTable:
        return WordTable(self.words, self.word_set)

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return SECRET_WEIGHTS[self.tiers]

    @cached_property
    def letter_chances(self) -> NDArray[np.float64]:
        """For each of the table's (letter, copy) pairs, the chance that a secret holds it."""
        return np.average(self.table.holds, axis=1, weights=self.weights)

    @cached_property
    def probes(self) -> Indices:
        """The words worth guessing only to learn something: those that people know."""
        return np.flatnonzero(np.isin(self.tiers, [Tier.EVERYDAY, Tier.FAMILIAR, Tier.GUESS_ONLY]))

    @cached_property
    def digest(self) -> str:
        """Differs whenever a word or its tier does."""
        return hashlib.sha256(self.dump().encode()).hexdigest()[:16]

    def dump(self) -> str:
        """One word a line, followed by the digit of its tier."""
        return self._dumped

    @cached_property
    def _dumped(self) -> str:
        return "\n".join(f"{w}{t}" for w, t in zip(self.words, self.tiers.tolist(), strict=True))

    @classmethod
    def parse(cls, dumped: str, word_set: WordSet) -> Self:
        return cls({line[:-1]: Tier(int(line[-1])) for line in dumped.split()}, word_set)


class SortedWords:
    """Words of one length, held as one string, since a set of them takes ten times the memory."""

    def __init__(self, lines: str, length: int) -> None:
        self._lines, self._length = lines, length
        self._starts = range(0, len(lines), length + 1)

    def __iter__(self) -> Iterator[str]:
        return map(self._word_at, self._starts)

    def __contains__(self, word: object) -> bool:
        place = bisect_left(self._starts, str(word), key=self._word_at)
        return place < len(self._starts) and self._word_at(self._starts[place]) == word

    def _word_at(self, start: int) -> str:
        return self._lines[start : start + self._length]


def _rows(word_set: WordSet) -> Iterator[list[str]]:
    """A word, its tier and, where it differs, its proper spelling."""
    lines = (word_set.folder / "words.tsv").read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines)


@cache
def current_lexicon(word_set: WordSet) -> Lexicon:
    """The lists that ship with this release."""
    return Lexicon({word: Tier(int(tier)) for word, tier, *_ in _rows(word_set)}, word_set)


@cache
def _spellings(word_set: WordSet) -> dict[str, str]:
    return {word: proper[0] for word, _, *proper in _rows(word_set) if proper}


def spelling_of(word: str, word_set: WordSet) -> str:
    """A secret as it is properly written, with the marks that the game's alphabet drops."""
    return _spellings(word_set).get(word, word)


@cache
def obscure_words(word_set: WordSet) -> SortedWords:
    """Words that players may only guess. They are in no lexicon, so the site never plays them."""
    packed = (word_set.folder / "obscure.txt.gz").read_bytes()
    return SortedWords(gzip.decompress(packed).decode(), word_set.length)
