from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import rules
from games.refusals import Refusal
from games.rules import Duel, Reason, Side, Status
from solver.rulesets import COUNTS

NOW = datetime(2027, 1, 1, tzinfo=UTC)
WORDS = ["earth", "heart", "apple", "paper", "banjo", "baker", "moist"]


def new_duel(starter=0, **options):
    return Duel(COUNTS, (Side(), Side()), starter, NOW + timedelta(hours=24), **options)


def begun(first="apple", second="heart", starter=0):
    duel = rules.lock(new_duel(starter), 0, first, WORDS, NOW)
    return rules.lock(duel, 1, second, WORDS, NOW)


def refusal(rule, *arguments):
    with pytest.raises(Refusal) as caught:
        rule(*arguments)
    return caught.value.code


def test_guessing_starts_at_the_second_lock():
    half = rules.lock(new_duel(), 1, "apple", WORDS, NOW)
    assert (half.status, half.turn) == (Status.CHOOSING, None)
    assert refusal(rules.guess, half, 0, "apple", 1, WORDS, NOW) == "not_started"
    assert rules.lock(half, 0, "apple", WORDS, NOW).turn == 0


def test_an_anagram_scores_five_and_play_goes_on():
    duel = rules.guess(begun(), 0, "earth", 1, WORDS, NOW)
    assert (duel.sides[0].moves[0].clue, duel.ending, duel.turn) == (5, None, 1)


def test_the_first_exact_guess_wins_at_once():
    duel = rules.guess(begun(), 0, "heart", 1, WORDS, NOW)
    assert (duel.ending.winner, duel.score(0), duel.score(1)) == (0, 1, None)
    assert refusal(rules.guess, duel, 1, "apple", 1, WORDS, NOW) == "game_over"


def test_a_forfeit_has_no_score():
    duel = rules.leave(begun(), 0, NOW)
    assert (duel.ending.winner, duel.score(1), duel.forfeited(0)) == (1, None, True)


def test_a_solo_puzzle_with_a_guess_limit():
    duel = replace(new_duel(guess_limit=2), sides=(Side(), Side("heart", guesses=False)))
    duel = rules.guess(duel, 0, "apple", 1, WORDS, NOW)
    assert duel.turn == 0
    assert rules.guess(duel, 0, "heart", 2, WORDS, NOW).score(0) == 2
    lost = rules.guess(duel, 0, "paper", 2, WORDS, NOW)
    assert (lost.ending.reason, lost.ending.winner) == (Reason.OUT_OF_GUESSES, None)


def test_a_secret_stays_out_of_the_repr():
    assert "heart" not in repr(begun())


attempts = st.lists(
    st.tuples(st.integers(0, 1), st.sampled_from([*WORDS, "zzzzz", "ab"]), st.integers(-1, 1)),
    max_size=40,
)


@settings(max_examples=300)
@given(st.sampled_from(WORDS), st.sampled_from(WORDS), st.integers(0, 1), attempts)
def test_turns_follow_a_plain_model(first, second, starter, attempts):
    duel, secrets = begun(first, second, starter), (first, second)
    played, turn, winner = ([], []), starter, None
    for seat, word, slip in attempts:
        number = len(played[seat]) + 1 + slip
        if slip == -1 and played[seat][-1:] == [word]:
            assert rules.guess(duel, seat, word, number, WORDS, NOW) is duel
        elif seat == turn and slip == 0 and word in WORDS and word not in played[seat]:
            duel = rules.guess(duel, seat, word, number, WORDS, NOW)
            played[seat].append(word)
            turn, winner = (None, seat) if word == secrets[1 - seat] else (1 - seat, None)
        else:
            refusal(rules.guess, duel, seat, word, number, WORDS, NOW)
        assert duel.turn == turn
        assert [[move.word for move in side.moves] for side in duel.sides] == list(played)
        assert (duel.ending.winner if duel.ending else None) == winner


ENDINGS = {
    "solve": lambda duel: rules.guess(duel, 0, "heart", 1, WORDS, NOW),
    "leave 0": lambda duel: rules.leave(duel, 0, NOW),
    "leave 1": lambda duel: rules.leave(duel, 1, NOW),
    "claim": lambda duel: rules.claim(duel, 1, NOW, NOW),
    "void": lambda duel: rules.void(duel, NOW),
    "expire": lambda duel: rules.expire_if_due(duel, NOW + timedelta(days=1)),
}


@given(st.permutations(list(ENDINGS)))
def test_only_the_first_ending_counts(order):
    ended = ENDINGS[order[0]](begun())
    assert ended.ending
    for name in order:
        with suppress(Refusal):
            assert ENDINGS[name](ended) is ended


def test_there_is_no_guess_cap_and_the_score_is_the_winners_own_guesses():
    misses = [f"{first}{second}zzz" for first in "abcdefghij" for second in "abcdefghij"]
    duel = begun()
    for number, word in enumerate(misses, start=1):
        for seat in (0, 1):
            duel = rules.guess(duel, seat, word, number, misses, NOW)
    duel = rules.guess(duel, 0, "heart", 101, WORDS, NOW + timedelta(hours=23))
    assert (duel.score(0), duel.score(1)) == (101, None)


@pytest.mark.parametrize(
    ("secrets", "ending", "shared_device", "shown"),
    [
        (("plumb", "clerk"), None, False, ["plumb", None]),
        (("plumb", "clerk"), None, True, [None, None]),
        (("plumb", "clerk"), Reason.LEFT, False, ["plumb", "clerk"]),
        (("plumb", "clerk"), Reason.EXPIRED, True, ["plumb", "clerk"]),
        (("", "clerk"), Reason.CANCELLED, False, [None, None]),
        (("plumb", ""), Reason.CANCELLED, True, ["plumb", None]),
    ],
)
def test_which_secrets_the_first_seat_is_shown(secrets, ending, shared_device, shown):
    duel = Duel(COUNTS, tuple(map(Side, secrets)), 0, ending=ending and rules.Ending(ending, NOW))
    seen = [rules.secret_shown(duel, seat, 0, shared_device=shared_device) for seat in (0, 1)]
    assert seen == shown
