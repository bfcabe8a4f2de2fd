"""How close a player is to the word, and how good a result was. Pure.

Both are judged from guesses and clues, which each player can already see, and never from a secret.
"""

from typing import Literal, TypedDict

from games.rules import Duel, Reason
from solver.clues import History
from solver.rulesets import COLOURS, COUNTS

Grade = Literal["brilliant", "great", "narrow", "plain", "near_miss"]
Why = Literal["under_par", "few_guesses", "top_level", "just_ahead", "last_guess"]
Closeness = Literal["just_now", "still"]

# The most guesses for a brilliant win, and for a great one. Brilliant beats Level 3's average.
FEW_GUESSES = {COUNTS.name: (6, 9), COLOURS.name: (2, 3)}
# By length, where counts find a short word so soon that those would be too common. A long word
# keeps them, because only a computer finds it sooner.
FEWER_GUESSES = {(COUNTS.name, 3): (4, 7), (COUNTS.name, 4): (5, 8)}
# The same, as a share of the game's par.
BRILLIANT_SHARE, GREAT_SHARE = 0.6, 0.85
TOP_LEVEL = 3
FEWEST_FOUND = 3


class Verdict(TypedDict):
    grade: Grade
    why: Why | None


def is_close(duel: Duel, moves: History) -> bool:
    """Whether all but one of the letters are found, or all but two placed. It stays so."""
    rules, length = duel.rules, duel.word_set.length
    # That would be next to nothing in a short word, so most of it must be known too.
    to_find, to_place = max(length - 1, FEWEST_FOUND), max(length - 2, length // 2 + 1)
    for shown in map(rules.show, moves):
        if shown >= to_find if isinstance(shown, int) else shown.count("g") >= to_place:
            return True
    return sum(rules.knowledge(moves, duel.word_set.alphabet)["proven"].values()) >= to_find


def closeness(duel: Duel, seat: int) -> Closeness | None:
    """For a seat that is still looking: whether it is close, and if its latest guess did that."""
    moves = duel.sides[seat].moves
    if duel.ending or duel.has_solved(seat) or not is_close(duel, moves):
        return None
    return "still" if is_close(duel, moves[:-1]) else "just_now"


def verdict(duel: Duel, seat: int, *, par: int | None, level: int | None) -> Verdict | None:
    """For a game that was played out. A forfeit, a draw and a clear loss have none."""
    if not duel.ending or duel.ending.reason not in {Reason.SOLVED, Reason.OUT_OF_GUESSES}:
        return None
    if score := duel.score(seat):
        return _win(duel, seat, score, par, level)
    was_close = is_close(duel, duel.sides[seat].moves)
    return {"grade": "near_miss", "why": None} if was_close else None


def _win(duel: Duel, seat: int, score: int, par: int | None, level: int | None) -> Verdict:
    rules = duel.rules.name
    brilliant, great = FEWER_GUESSES.get((rules, duel.word_set.length), FEW_GUESSES[rules])
    under_par: Why | None = "under_par" if par and score < par else None
    if score <= brilliant or (par and score <= par * BRILLIANT_SHARE):
        return {"grade": "brilliant", "why": under_par or "few_guesses"}
    if level == TOP_LEVEL:
        return {"grade": "great", "why": "top_level"}
    # A player is measured against their own par, where there is one.
    if score <= (par * GREAT_SHARE if par else great):
        return {"grade": "great", "why": under_par or "few_guesses"}
    if score == duel.guess_limit:
        return {"grade": "narrow", "why": "last_guess"}
    if is_close(duel, duel.sides[1 - seat].moves):
        return {"grade": "narrow", "why": "just_ahead"}
    return {"grade": "plain", "why": under_par}
