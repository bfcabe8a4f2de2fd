"""Searching ahead for a book.

At each position the most promising guesses are each played out greedily against every secret that
is left, and the one that costs fewest guesses is kept. An unfamiliar word must win by a margin,
and a game that runs long is heavily penalised, so the worst case stays short too.

The inner loops are compiled by Numba, from the `dev` extra, so play must never import this module.
"""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.typed import Dict
from numpy.typing import NDArray
from tqdm import tqdm

from solver.book import Book, Plan
from solver.clues import Clues, RuleSet
from solver.lexicon import Lexicon, Tier

Ints = NDArray[np.int64]

# What a guess tells on average, in bits: the rate at which a chance to win is traded for a split.
BITS_PER_GUESS = 2.0
# What a guess of each tier must save, in guesses a game from there, to be played over a plain one.
UNFAMILIARITY = np.array([0, 0.005, 0.02, 0.02, 0, 0])
# A guess past the longest game wanted costs as much as this many for the likeliest secret.
OVERRUN = 200
# The longest game wanted is this many guesses over the mean, or over the largest set of anagrams.
SLACK = 3
# Sets of anagrams this large must be started on early, however badly they split the field.
MANY_ANAGRAMS = 6


class _Problem(NamedTuple):
    # A row for each secret and a column for each guess.
    clues: Clues
    clue_count: int
    weights: Ints
    probes: Ints
    crude: NDArray[np.bool_]
    # A random number for each word; their sum names a set of words.
    keys: Ints
    # x log2 x, for every whole x up to the total weight.
    x_log_x: NDArray[np.float64]
    # Each guess past `longest` costs `overrun` more, whatever the word's weight.
    longest: int
    overrun: int


@njit(nogil=True)
def _disorder(problem: _Problem, field: Ints, guesses: Ints, may_win: bool) -> NDArray[np.float64]:
    """For each guess, the weighted uncertainty that it leaves in the field. Lower is better."""
    clues, x_log_x = problem.clues, problem.x_log_x
    weights = problem.weights[field]
    left = np.zeros(len(guesses))
    # Blocks of guesses, so that each row of clues is read once and the cells stay in the cache.
    block = max(1, 4096 // problem.clue_count)
    cells = np.zeros((block, problem.clue_count), dtype=np.int32)
    for start in range(0, len(guesses), block):
        some = guesses[start : start + block].astype(np.uint32)
        for member in range(len(field)):
            row, weight = clues[field[member]], weights[member]
            for place in range(len(some)):
                cells[place, row[some[place]]] += weight
        for place in range(len(some)):
            guess, total = some[place], 0.0
            if may_win:
                weight = problem.weights[guess]
                cells[place, clues[guess, guess]] -= weight
                total = x_log_x[weight] - BITS_PER_GUESS * weight
            if len(field) < problem.clue_count // 2:
                for secret in field:
                    clue = clues[secret, guess]
                    total += x_log_x[np.uint32(cells[place, clue])]
                    cells[place, clue] = 0
            else:
                for clue in range(problem.clue_count):
                    total += x_log_x[np.uint32(cells[place, clue])]
                    cells[place, clue] = 0
            left[start + place] = total
    return left


@njit(nogil=True)
def _candidates(problem: _Problem, field: Ints) -> Ints:
    """The members of the field that may be guessed: crude ones only when no others are left."""
    polite = field[~problem.crude[field]]
    return polite if len(polite) else field


@njit(nogil=True)
def _greedy_guess(problem: _Problem, field: Ints) -> int:
    members = _candidates(problem, field)
    if len(field) <= 2:
        return int(members[np.argmax(problem.weights[members])])
    left = _disorder(problem, field, members, True)
    best = np.argmin(left)
    # No probe can do better than to leave every word on its own.
    if left[best] > problem.x_log_x[problem.weights[field]].sum() + 1e-9:
        probed = _disorder(problem, field, problem.probes, False)
        if probed.min() < left[best] - 1e-9:
            return int(problem.probes[np.argmin(probed)])
    return int(members[best])


@njit(nogil=True)
def _cost_after(problem: _Problem, field: Ints, guess: int, number: int, known: Any) -> int:
    """The weighted guesses to finish, when guess `number` is `guess` and the rest are greedy."""
    cost = problem.weights[field].sum()
    if number > problem.longest:
        cost += problem.overrun * len(field)
    rest = field[field != guess]
    while len(rest):
        column = problem.clues[:, guess][rest]
        alike = column == column[0]
        part, rest = rest[alike], rest[~alike]
        key = problem.keys[part].sum() + number
        if key not in known:
            known[key] = _cost_after(problem, part, _greedy_guess(problem, part), number + 1, known)
        cost += known[key]
    return int(cost)


class _Search:
    def __init__(self, lexicon: Lexicon, rules: RuleSet) -> None:
        every, weights = np.arange(len(lexicon.words)), lexicon.weights.astype(np.int64)
        blocks = np.array_split(every, len(every) // 256 + 1)
        clues = np.concatenate([rules.clues(lexicon.table, block).T for block in blocks], axis=1)
        self.lexicon = lexicon
        self.field: Ints = np.flatnonzero(weights)
        self.unfamiliarity = UNFAMILIARITY[lexicon.tiers]
        # For each word, the first of those that no clue can tell from it.
        self.twin = (clues == clues.diagonal()).argmax(axis=0)
        by_familiarity = sorted(lexicon.probes, key=lambda word: lexicon.tiers[word], reverse=True)
        probes = sorted({self.twin[word]: word for word in by_familiarity}.values())
        amounts = np.arange(weights.sum() + 1, dtype=np.float64)
        self.problem = _Problem(
            clues=np.ascontiguousarray(clues),
            clue_count=rules.clue_count(lexicon.word_set.length),
            weights=weights,
            probes=np.array(probes, dtype=np.int64),
            crude=lexicon.tiers == Tier.CRUDE,
            keys=np.random.default_rng(0).integers(2**62, size=len(every)),
            x_log_x=amounts * np.log2(np.maximum(amounts, 1)),
            longest=0,
            overrun=0,
        )
        opening = _greedy_guess(self.problem, self.field)
        mean = _cost_after(self.problem, self.field, opening, 1, _memo()) / weights.sum()
        longest = max(math.ceil(mean), int(np.bincount(self.twin[self.field]).max())) + SLACK
        self.problem = self.problem._replace(longest=longest, overrun=OVERRUN * int(weights.max()))

    def shortlist(self, field: Ints, width: int) -> list[int]:
        """The guesses that split the field best, one for each way of splitting it."""
        problem = self.problem
        members = _candidates(problem, field)
        # Anagrams split the field alike, so the likeliest of them stands for all.
        members = members[np.argsort(-problem.weights[members], kind="stable")]
        members = members[np.unique(self.twin[members], return_index=True)[1]]
        guesses = np.concatenate([members, problem.probes])
        left = np.concatenate(
            [
                _disorder(problem, field, members, True),
                _disorder(problem, field, problem.probes, False),
            ]
        )
        left += self.unfamiliarity[guesses] * problem.weights[field].sum()
        chosen: dict[bytes, int] = {}
        for guess in guesses[np.argsort(left, kind="stable")[: width * 4]].tolist():
            split = problem.clues[field, guess] + (field == guess)
            if len(chosen) < width and (split != split[0]).any():
                chosen.setdefault(split.tobytes(), guess)

        sizes = np.bincount(self.twin[field])
        for twin in np.argsort(-sizes, kind="stable")[:3]:
            anagrams = members[self.twin[members] == twin]
            if sizes[twin] >= MANY_ANAGRAMS and len(anagrams):
                chosen[f"anagrams of {twin}".encode()] = int(anagrams[0])
        return list(chosen.values())

    def ranked(self, field: Ints, number: int, width: int, known: Any) -> list[int]:
        weight = self.problem.weights[field].sum()

        def cost(guess: int) -> float:
            played_out = _cost_after(self.problem, field, guess, number, known)
            return float(played_out + self.unfamiliarity[guess] * weight)

        return sorted(dict.fromkeys(self.shortlist(field, width)), key=cost)

    def plan(self, opening: int, width: int, progress: Callable[[int], object]) -> tuple[int, Plan]:
        """The whole tree under an opening, and its cost."""
        known = _memo()

        def grow(field: Ints, guess: int, number: int) -> tuple[int, Plan]:
            problem, plan = self.problem, Plan(guess)
            cost = int(problem.weights[field].sum())
            cost += problem.overrun * len(field) if number > problem.longest else 0
            rest = field[field != guess]
            progress(len(field) - len(rest))
            column = problem.clues[rest, guess]
            for clue in np.unique(column).tolist():
                part = rest[column == clue]
                if len(part) <= 2:  # Play finds the likelier word without a book.
                    likelier = _greedy_guess(problem, part)
                    cost += _cost_after(problem, part, likelier, number + 1, known)
                    progress(len(part))
                else:
                    best = self.ranked(part, number + 1, width, known)[0]
                    more, plan.after[clue] = grow(part, best, number + 1)
                    cost += more
            return cost, plan

        return grow(self.field, opening, 1)


def _memo() -> Any:
    return Dict.empty(types.int64, types.int64)


def build_book(lexicon: Lexicon, rules: RuleSet, *, width: int, tried: int, kept: int) -> Book:
    """Plan `tried` openings, comparing `width` guesses at each position, and keep the best."""
    search = _Search(lexicon, rules)
    ranked = search.ranked(search.field, 1, max(width, 3 * tried), _memo())
    ranked = [guess for guess in ranked if guess in lexicon.probes]  # No game opens obscurely.
    # Anagrams are one opening, under different names.
    openings = list({search.twin[guess]: guess for guess in reversed(ranked)}.values())
    openings = sorted(openings, key=ranked.index)[:tried]
    total = len(openings) * len(search.field)
    with (
        tqdm(total=total, desc="Searching", unit="word", miniters=1) as bar,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):
        plans = list(pool.map(lambda opening: search.plan(opening, width, bar.update), openings))
    return Book.of(lexicon, [plan for _, plan in sorted(plans, key=lambda p: p[0])[:kept]])
