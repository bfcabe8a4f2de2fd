"""The dictionary: which words are accepted, how well people know each, and the words as arrays.

A game keeps the lexicon that it began with. `scripts/build_words.py` makes the shipped lists.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver.spelling import WORD_LENGTH

DATA_DIR = Path(__file__).parent / "data"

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

    Each word is five (letter, copy) pairs: GEESE is G1 E1 E2 S1 E3. Two words share as many letters
    as they share pairs.
    """

    def __init__(self, words: Sequence[str]) -> None:
        codes = np.frombuffer("".join(words).encode("ascii"), dtype=np.uint8)
        self.letters = codes.reshape(-1, WORD_LENGTH) - ord("a")
        same = self.letters[:, :, None] == self.letters[:, None, :]
        earlier_copies = np.tril(same, k=-1).sum(axis=2)
        self.pairs: Indices = self.letters.astype(np.intp) * WORD_LENGTH + earlier_copies
        self.holds: NDArray[np.uint8] = np.zeros((26 * WORD_LENGTH, len(words)), dtype=np.uint8)
        self.holds[self.pairs, np.arange(len(words))[:, None]] = 1
        # A row for each letter, holding its copies in each word.
        self.copies = self.holds.reshape(26, WORD_LENGTH, -1).sum(axis=1, dtype=np.int8)


class Lexicon:
    def __init__(self, tiers: Mapping[str, Tier]) -> None:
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
        return type(self)(tiers | dict.fromkeys(words, tier))

    @cached_property
    def table(self) -> WordTable:
        return WordTable(self.words)

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return SECRET_WEIGHTS[self.tiers]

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
    def parse(cls, dumped: str) -> Self:
        return cls({line[:-1]: Tier(int(line[-1])) for line in dumped.split()})


def _read_list(name: str) -> list[str]:
    return (DATA_DIR / f"{name}.txt").read_text(encoding="utf-8").split()


@cache
def current_lexicon() -> Lexicon:
    """The lists that ship with this release."""
    tiers = dict.fromkeys(_read_list("accepted"), Tier.RARE)
    for tier in (Tier.FAMILIAR, Tier.EVERYDAY, Tier.CRUDE):
        tiers.update({word: tier for word in _read_list(tier.name.lower()) if word in tiers})
    return Lexicon(tiers)


@cache
def obscure_words() -> frozenset[str]:
    """Words that players may only guess. They are in no lexicon, so the site never plays them."""
    return frozenset(_read_list("obscure"))
