"""The inner loops of the search for a book, compiled by Numba. Playing never imports this."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Ints = NDArray[np.int64]

# What a guess tells on average, in bits: the rate at which a chance to win is traded for a split.
BITS_PER_GUESS = 2.0


class Problem(NamedTuple):
    # A row for each secret and a column for each guess.
    clues: NDArray[np.uint8]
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
def disorder(problem: Problem, field: Ints, guesses: Ints, may_win: bool) -> NDArray[np.float64]:
    """For each guess, the weighted uncertainty that it leaves in the field. Lower is better."""
    clues, x_log_x = problem.clues, problem.x_log_x
    weights = problem.weights[field]
    left = np.zeros(len(guesses))
    # Blocks of guesses, so that each row of clues is read once and the cells stay in the cache.
    block = 4096 // problem.clue_count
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
def candidates(problem: Problem, field: Ints) -> Ints:
    """The members of the field that may be guessed: crude ones only when no others are left."""
    polite = field[~problem.crude[field]]
    return polite if len(polite) else field


@njit(nogil=True)
def greedy_guess(problem: Problem, field: Ints) -> int:
    members = candidates(problem, field)
    if len(field) <= 2:
        return int(members[np.argmax(problem.weights[members])])
    left = disorder(problem, field, members, True)
    best = np.argmin(left)
    # No probe can do better than to leave every word on its own.
    if left[best] > problem.x_log_x[problem.weights[field]].sum() + 1e-9:
        probed = disorder(problem, field, problem.probes, False)
        if probed.min() < left[best] - 1e-9:
            return int(problem.probes[np.argmin(probed)])
    return int(members[best])


@njit(nogil=True)
def cost_after(problem: Problem, field: Ints, guess: int, number: int, known: Any) -> int:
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
            known[key] = cost_after(problem, part, greedy_guess(problem, part), number + 1, known)
        cost += known[key]
    return int(cost)
