"""Who is close, and how good a result was. The words to find are CLERK and PLUMB."""

from datetime import UTC, datetime

import pytest

from games import rules
from games.rules import Duel, Side
from games.verdicts import closeness, verdict
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import word_set

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def misses(count):
    """They share no letter with either word."""
    return [f"zzzz{letter}" for letter in "adfghijnoqstvwxy"[:count]]


def play(mine, theirs=None, clues=COUNTS, secret="clerk", **options):
    """Seat 0 starts. With no guesses of theirs, it is a puzzle."""
    sides = Side("plumb"), Side(secret, guesses=theirs is not None)
    duel, words = Duel(clues, sides, starter=0, **options), (mine, theirs or [])
    for _ in [*words[0], *words[1]]:
        made = len(duel.sides[duel.turn].moves)
        word = words[duel.turn][made]
        duel = rules.guess(duel, duel.turn, word, made + 1, {word}, NOW)
    return duel


def judged(duel, seat=0, par=None, level=None):
    found = verdict(duel, seat, par=par, level=level)
    return found and (found["grade"], found["why"])


@pytest.mark.parametrize(
    ("score", "against", "expected"),
    [
        (6, {}, ("brilliant", "few_guesses")),
        (7, {}, ("great", "few_guesses")),
        (9, {"level": 1}, ("great", "few_guesses")),
        (10, {"level": 2}, ("plain", None)),
        (10, {"level": 3}, ("great", "top_level")),
        (10, {"par": 17}, ("brilliant", "under_par")),
        (11, {"par": 17}, ("great", "under_par")),
        (14, {"par": 17}, ("great", "under_par")),
        (15, {"par": 17}, ("plain", "under_par")),
        (17, {"par": 17}, ("plain", None)),
        (9, {"par": 8}, ("plain", None)),
    ],
)
def test_a_win_with_counts(score, against, expected):
    duel = play([*misses(score - 1), "clerk"], misses(score - 1))
    assert judged(duel, **against) == expected
    assert judged(duel, seat=1, **against) is None


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (2, ("brilliant", "few_guesses")),
        (3, ("great", "few_guesses")),
        (5, ("plain", None)),
        (6, ("narrow", "last_guess")),
    ],
)
def test_a_puzzle_with_colours(score, expected):
    assert judged(play([*misses(score - 1), "clerk"], clues=COLOURS, guess_limit=6)) == expected


def test_a_close_finish_is_narrow_for_one_and_a_near_miss_for_the_other():
    duel = play([*misses(11), "clerk"], [*misses(10), "plump"])
    assert (judged(duel), judged(duel, seat=1)) == (("narrow", "just_ahead"), ("near_miss", None))
    assert closeness(duel, 1) is None
    out_of_guesses = play([*misses(5), "clear"], clues=COLOURS, guess_limit=6)
    assert judged(out_of_guesses) == ("near_miss", None)


def test_a_forfeit_and_a_draw_have_no_verdict():
    solved_first = play(["clerk"], [], equal_turns=True)
    assert judged(solved_first) is closeness(solved_first, 0) is None
    assert judged(rules.leave(solved_first, 1, NOW)) is None
    assert judged(play(["clerk"], ["plumb"], equal_turns=True)) is None


@pytest.mark.parametrize(
    ("clues", "words", "expected"),
    [
        (COUNTS, "crane", None),
        (COUNTS, "clear", "just_now"),
        (COUNTS, "clear moist", "still"),
        (COUNTS, "banjo baker", None),
        # No clue is a 4, but together they prove K, E, R and C.
        (COUNTS, "banjo baker crane", "just_now"),
        (COLOURS, "clamp", None),
        (COLOURS, "clean", "just_now"),
        (COLOURS, "relic", "just_now"),
        (COLOURS, "clamp baker moist", "still"),
    ],
)
def test_closeness(clues, words, expected):
    assert closeness(play(words.split(), clues=clues), 0) == expected


@pytest.mark.parametrize(
    ("clues", "secret", "far", "close"),
    [
        (COUNTS, "cat", "cot", "act"),
        (COLOURS, "cat", "cup", "cot"),
        (COUNTS, "lamp", "lake", "palm"),
        (COLOURS, "lamp", "lake", "lame"),
        (COUNTS, "elephant", "elements", "plankeet"),
        (COLOURS, "elephant", "elepxxxt", "elepxxnt"),
    ],
)
def test_closeness_at_other_lengths(clues, secret, far, close):
    options = {"clues": clues, "secret": secret, "word_set": word_set("en", len(secret))}
    assert [closeness(play([word], **options), 0) for word in (far, close)] == [None, "just_now"]


@pytest.mark.parametrize(("score", "grade"), [(4, "brilliant"), (5, "great"), (8, "plain")])
def test_a_short_word_must_be_found_sooner(score, grade):
    guesses = [*(word[-3:] for word in misses(score - 1)), "elk"]
    assert judged(play(guesses, secret="elk", word_set=word_set("en", 3)))[0] == grade
