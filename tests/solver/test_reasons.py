from itertools import combinations

import pytest
from hypothesis import given, settings

from solver import reasons
from solver.bags import all_bags, narrow
from solver.clues import Move
from solver.reasons import reason_for
from solver.steps import RULES_FOR_IN, RULES_FOR_OUT, Known
from solver.supposing import refutation
from tests.support.solving import SMALL_ALPHABET, brute_force, history_of, small_histories


def verdict_of(history, letter):
    held = {letter in bag for bag in brute_force(history)}
    return None if len(held) == 2 else "in" if held.pop() else "out"


def grants(bag, step):
    has = all(bag[letter] >= copies for letter, copies in step.present)
    return has and all(bag[letter] < copies for letter, copies in step.missing)


def check_every_letter(history):
    for letter in SMALL_ALPHABET:
        reason, verdict = reason_for(history, letter), verdict_of(history, letter)
        assert (reason and reason.verdict) == verdict
        if reason:
            proof = [history[number - 1] for number in reason.guesses]
            assert reason.guesses == sorted(set(reason.guesses))
            assert verdict_of(proof, letter) == verdict
            assert not any(verdict_of(less, letter) for less in combinations(proof, len(proof) - 1))
            assert [move for move in history if move.word.upper() in reason.text] == proof
            ending = f" {letter.upper()} is {'' if verdict == 'in' else 'not '}in the word."
            assert reason.text.endswith(ending)


@settings(max_examples=80)
@given(small_histories())
def test_a_reason_proves_its_letter_with_no_guess_to_spare(history):
    check_every_letter(history)


@settings(max_examples=30)
@given(small_histories())
def test_so_does_one_found_when_the_search_gives_up(history):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reasons, "SETS_TRIED", 0)
        patch.setattr(reasons, "GUESSES_SEARCHED", 2)
        check_every_letter(history)


@settings(max_examples=80)
@given(small_histories())
def test_a_step_follows_from_no_more_than_it_says(history):
    for size in range(4):
        used, others, bags = history[:size], history[size:], all_bags()
        for move in others:
            bags = narrow(bags, move)
        known, fit_used, fit_others = Known(bags), brute_force(used), brute_force(others)
        for letter in SMALL_ALPHABET:
            for is_in, rules in ((True, RULES_FOR_IN), (False, RULES_FOR_OUT)):
                for step in filter(None, (rule(used, known, letter) for rule in rules)):
                    assert all(grants(bag, step) for bag in fit_others)
                    assert {letter in bag for bag in fit_used if grants(bag, step)} == {is_in}


@settings(max_examples=80)
@given(small_histories())
def test_only_what_is_false_is_refuted(history):
    for letter in SMALL_ALPHABET:
        for verdict in ("in", "out"):
            if refutation(history, letter, is_in=verdict == "in"):
                assert verdict_of(history, letter) == verdict


@pytest.mark.parametrize(
    ("clues", "letter", "guesses", "text"),
    [
        ("crane:2 banjo:0", "a", [2], "BANJO scored 0, so A is not in the word."),
        ("crane:3 earth:5", "h", [2], "EARTH scored 5, so H is in the word."),
        ("earth:5", "z", [1], "EARTH scored 5. That is all five letters, so Z is not in the word."),
        (
            "banjo:0 moist:0 baker:3",
            "k",
            [1, 3],
            "BANJO scored 0, so B and A are out. "
            "BAKER scored 3, and only K, E and R are left, so K is in the word.",
        ),
        (
            "baker:3 baked:2",
            "d",
            [1, 2],
            "Going from BAKER to BAKED swaps R for D. "
            "The score drops from 3 to 2, so D is not in the word.",
        ),
        (
            "crane:1 moist:1 sport:2 spout:1",
            "c",
            [1, 3, 4],
            "Going from SPORT to SPOUT swaps R for U. The score drops from 2 to 1, so R is in. "
            "CRANE scored 1, and that one is R, so C is not in the word.",
        ),
        (
            "chart:0 charm:1 music:1",
            "s",
            [1, 2, 3],
            "CHART scored 0, so C, H, A and R are out. "
            "CHARM scored 1, and only M is left, so M is in. "
            "MUSIC scored 1, and that one is M, so S is not in the word.",
        ),
        (
            "mamma:4",
            "m",
            [1],
            "MAMMA scored 4, and without M it could score only 2, so M is in the word.",
        ),
        (
            "frame:1 mamma:1",
            "f",
            [1, 2],
            "FRAME has every letter of MAMMA, and scored no more, so F is not in the word.",
        ),
        (
            "crane:3 moist:2",
            "z",
            [1, 2],
            "CRANE scored 3 and MOIST scored 2, with different letters. "
            "That is all five letters, so Z is not in the word.",
        ),
        (
            "aloft:4 huffy:2",
            "f",
            [1, 2],
            "ALOFT scored 4 and HUFFY scored 2. That is 6 from only five letters, "
            "and only F can count twice, so F is in the word.",
        ),
        (
            "nurse:2 hover:1 sonly:1",
            "o",
            [1, 2, 3],
            "Suppose O were in. HOVER's 1 and SONLY's 1 would be used up, "
            "ruling out E, R, S and N. Then NURSE could not score 2, so O is not in the word.",
        ),
        (
            "coral:2 vaunt:2 spell:2 bayou:1",
            "b",
            [1, 2, 3, 4],
            "This one is tricky. No choice of five letters that scores "
            "CORAL 2, VAUNT 2, SPELL 2 and BAYOU 1 includes B, so B is not in the word.",
        ),
    ],
)
def test_each_kind_of_reason_in_words(clues, letter, guesses, text):
    reason = reason_for(history_of(clues), letter)
    assert (reason.guesses, reason.text) == (guesses, text)


def test_a_proof_is_found_however_late_it_comes():
    history = [*[Move("banjo", 0)] * 300, Move("baker", 3)]
    assert reason_for(history, "k").guesses == [1, 301]
