import random
from functools import cache
from itertools import combinations

import pytest

from games.wording.reasons import paragraphs
from solver.clues import Move
from solver.computer import play_out
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.explain import proofs
from solver.explain.reasons import reason_for
from solver.explain.search import easiest_argument
from solver.explain.steps import Fact, Reason
from solver.rulesets import COUNTS
from solver.word_sets import LENGTHS
from tests.support.sentences import check_reason, verdict_of
from tests.support.solving import ENGLISH, RUSSIAN, history_of, lexicon, scored

STYLES = {"every guess fits": (2, None), "par 12": (None, 12), "par 17": (None, 17)}
LONGEST = dict.fromkeys(LENGTHS, 1200) | {5: 900}


def text_of(reason):
    return " ".join(paragraphs(reason))


def settled(history, alphabet=ENGLISH):
    return {*proven_letters(history, alphabet), *impossible_letters(history, alphabet)}


def check(history, reason, alphabet=ENGLISH):
    text, proof = text_of(reason), [*reason.proof.values()]
    assert [*reason.proof] == sorted(reason.proof)
    assert proof == [history[number - 1] for number in reason.proof]
    assert {move for move in history if move.word.upper() in text} == set(proof)
    assert text.endswith(
        f" {reason.letter.upper()} is {'' if reason.verdict == 'in' else 'not '}in the word."
    )
    assert len(text) <= LONGEST[len(proof[0].word)]
    return check_reason(proof, text, reason.letter, reason.verdict, alphabet)


@cache
def asked_in_play(style):
    """A few of the letters that more than a zero has settled, from each of many games."""
    rng, (level, par), asked = random.Random(1), STYLES[style], []
    for seed, secret in enumerate(rng.sample(lexicon.everyday, 100)):
        game = play_out(lexicon, COUNTS, level, secret, seed, par=par)
        turns = [game[:made] for made in range(1, len(game))]
        every = [(h, c) for h in turns for c in sorted(settled(h) - {*absent_letters(h)})]
        asked += rng.sample(every, min(len(every), 3))
    return [(history, reason_for(history, letter, ENGLISH)) for history, letter in asked]


def crowded_histories(count, length, alphabet):
    """A few letters make repeated and shared ones common. The alphabet's last is in no word."""
    rng = random.Random(1)
    for _ in range(count):
        letters = alphabet[: rng.randint(5, 11)]
        secret, *guesses = ("".join(rng.choices(letters, k=length)) for _ in range(8))
        yield scored(guesses, secret)[: rng.randint(1, 7)], rng.choice(letters + alphabet[-1])


@pytest.mark.parametrize("style", STYLES)
def test_in_play_every_sentence_is_true_and_nearly_every_reason_has_steps(style):
    has_steps = [check(history, reason) for history, reason in asked_in_play(style)]
    assert len(has_steps) > 200
    assert has_steps.count(False) < 0.03 * len(has_steps)


@pytest.mark.parametrize("style", STYLES)
def test_most_reasons_are_a_few_lines(style):
    lengths = sorted(len(text_of(reason)) for _, reason in asked_in_play(style))
    assert lengths[len(lengths) * 9 // 10] < 360


@pytest.mark.parametrize("search_gives_up", [False, True])
@pytest.mark.parametrize(
    ("length", "alphabet", "count"), [(5, ENGLISH, 400), *((n, RUSSIAN[:12], 150) for n in LENGTHS)]
)
def test_with_repeated_letters_a_reason_is_true_and_has_no_guess_to_spare(
    monkeypatch, search_gives_up, length, alphabet, count
):
    if search_gives_up:
        monkeypatch.setattr(proofs, "MOST_WORK", -1)
        monkeypatch.setattr(proofs, "GUESSES_SEARCHED", 2)
    has_steps = []
    for history, letter in crowded_histories(
        count // 5 if search_gives_up else count, length, alphabet
    ):
        reason = reason_for(history, letter, alphabet)
        assert (reason and reason.verdict) == verdict_of(history, letter, alphabet)
        if reason:
            has_steps.append(check(history, reason, alphabet))
            fewer = combinations(reason.proof.values(), len(reason.proof) - 1)
            assert not any(less and verdict_of(less, letter, alphabet) for less in fewer)
    assert has_steps.count(True) > len(has_steps) / 2


@pytest.mark.parametrize("length", [3, 4, 8])
def test_the_steps_prove_only_what_is_so(length):
    argued, alphabet = 0, ENGLISH[:12]
    for history, letter in crowded_histories(60, length, alphabet):
        for verdict in ("in", "out"):
            fact = Fact((letter, 1), verdict == "in")
            _, argument, effort = easiest_argument([(history, [])], fact)
            if argument:
                reason = Reason(letter, verdict, dict(enumerate(history, 1)), argument, effort)
                argued += check_reason(history, text_of(reason), letter, verdict, alphabet)
                assert verdict_of(history, letter, alphabet) == verdict
    assert argued > 10


@pytest.mark.parametrize(
    ("guess", "secret", "letter", "alphabet", "text"),
    [
        ("tea", "eat", "z", ENGLISH, "TEA scored 3. That is all three letters"),
        ("lamp", "palm", "z", ENGLISH, "LAMP scored 4. That is all four letters"),
        ("апельсин", "спаниель", "я", RUSSIAN, "АПЕЛЬСИН scored 8. That is all eight letters"),
    ],
)
def test_a_reason_counts_the_letters_of_its_own_game(guess, secret, letter, alphabet, text):
    reason = reason_for(scored([guess], secret), letter, alphabet)
    assert text_of(reason) == f"{text}. So {letter.upper()} is not in the word."


def test_among_millions_of_choices_a_reason_has_just_the_guesses_that_it_needs():
    rng = random.Random(1)
    secret, *guesses = ("".join(rng.choices(RUSSIAN, k=8)) for _ in range(200))
    history = scored(guesses, secret)
    for letter in RUSSIAN[::4] + secret[:2]:
        reason = reason_for(history, letter, RUSSIAN)
        proof = [*reason.proof.values()]
        assert reason.verdict == ("in" if letter in secret else "out")
        assert letter in settled(proof, RUSSIAN)
        assert not any(
            letter in settled(less, RUSSIAN) for less in combinations(proof, len(proof) - 1)
        )


def test_with_no_guesses_there_is_no_reason():
    assert reason_for([], "a", ENGLISH) is None


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("WAFER scored 4", "WAFER scored 3"),
        ("So C and P are out", "So C, P and W are out"),
        ("With B, that", "That"),
        ("can only be R, E and A", "can only be R and E"),
        ("give BREAD 4", "give BREAD 5"),
        ("Suppose B were in. ", "Suppose B were out. "),
        ("RECAP's 3", "We know that C is in. RECAP's 3"),
        ("So C and P are out", "We know that C and P are out"),
        ("But B, R, E and A would give BREAD 4, and it scored 3. ", ""),
        ("So B is not", "Clearly B is not"),
    ],
)
def test_the_check_itself_refuses_a_false_or_missing_step(true, false):
    history = history_of("recap:3 bread:3 wafer:4")
    text = (
        "Suppose B were in. WAFER scored 4. With B, that is all five letters. So C and P are out. "
        "RECAP's 3 can only be R, E and A. But B, R, E and A would give BREAD 4, "
        "and it scored 3. So B is not in the word."
    )
    assert check_reason(history, text, "b", "out", ENGLISH)
    with pytest.raises(AssertionError):
        check_reason(history, text.replace(true, false), "b", "out", ENGLISH)


@pytest.mark.parametrize(
    ("clues", "letter", "text"),
    [
        ("crane:2 banjo:0", "a", "BANJO scored 0, so A is not in the word."),
        ("crane:3 earth:5", "h", "EARTH scored 5, so H is in the word."),
        ("earth:5", "z", "EARTH scored 5. That is all five letters. So Z is not in the word."),
        (
            "banjo:0 moist:0 baker:3",
            "k",
            "BANJO scored 0, so B and A are out. BAKER scored 3, and only K, E and R are left. So"
            " K is in the word.",
        ),
        (
            "baker:3 baked:2",
            "d",
            "Going from BAKER to BAKED swaps R for D. The score drops from 3 to 2. So D is not in"
            " the word.",
        ),
        (
            "chart:0 charm:1 music:1",
            "s",
            "CHART scored 0, so C, H, A and R are out. CHARM scored 1, and only M is left. So M "
            "is in. MUSIC's 1 comes from M. So S is not in the word.",
        ),
        (
            "mamma:4",
            "m",
            "MAMMA scored 4, but without M it would get at most 2. So M is in the word.",
        ),
        (
            "frame:1 mamma:1",
            "f",
            "MAMMA scored 1, so a second M and a second A are out. MAMMA scored 1, so at least "
            "one of M and A is in. That uses up FRAME's 1. So F is not in the word.",
        ),
        (
            "crane:3 moist:2",
            "z",
            "CRANE scored 3. MOIST scored 2 and shares no letter with CRANE. That is all five "
            "letters. So Z is not in the word.",
        ),
        (
            "aloft:4 huffy:2",
            "f",
            "ALOFT's 4 and HUFFY's 2 add up to 6. But the word has only five letters. Only F can "
            "count twice. So F is in the word.",
        ),
        (
            "nurse:2 hover:1 sonly:1",
            "o",
            "Suppose O were in. HOVER's 1 comes from O. So R and E are out. SONLY's 1 comes from "
            "O. So N and S are out. But then NURSE could score only 1, not 2. So O is not in the "
            "word.",
        ),
        (
            "recap:3 bread:3 wafer:4",
            "b",
            "Suppose B were in. WAFER scored 4. With B, that is all five letters. So C and P are "
            "out. RECAP's 3 can only be R, E and A. But B, R, E and A would give BREAD 4, and it "
            "scored 3. So B is not in the word.",
        ),
        (
            "ivory:2 imply:4 milky:4",
            "v",
            "Suppose V were in. MILKY scored 4. With V, that is all five letters. So P is out. "
            "IMPLY's 4 can only be I, M, L and Y. But I, V and Y would give IVORY 3, and it "
            "scored 2. So V is not in the word.",
        ),
        (
            "ivory:2 imply:4 milky:4",
            "r",
            "Suppose R were in. MILKY scored 4. With R, that is all five letters. So P is out. "
            "IMPLY's 4 can only be I, M, L and Y. But I, R and Y would give IVORY 3, and it "
            "scored 2. So R is not in the word.",
        ),
        (
            "coral:2 vaunt:2 spell:2 bayou:1",
            "b",
            "Suppose B were in. BAYOU's 1 comes from B. So O and A are out. VAUNT scored 2. SPELL"
            " scored 2 and shares no letter with VAUNT. With B, that is all five letters. So C "
            "and R are out. But then CORAL could score only 1, not 2. So B is not in the word.",
        ),
        (
            "tract:1 mambo:1 haiku:2 shrub:2 shave:2 sauna:1",
            "w",
            "Suppose W were in. Now try A both ways.\n"
            "If A is in: TRACT's 1 comes from A. So R is out. MAMBO's 1 comes from A. So B is "
            "out. SAUNA's 1 comes from A. So U and S are out. But then SHRUB could score only 1, "
            "not 2.\n"
            "If A is out: SHAVE scored 2. TRACT scored 1 and, with A out, shares no letter with "
            "SHAVE. MAMBO scored 1 and, with A out, shares no letter with SHAVE or TRACT. With W,"
            " that is all five letters. So I, K and U are out. But then HAIKU could score only 1,"
            " not 2.\n"
            "Both ways fail. So W is not in the word.",
        ),
        (
            "daisy:3 gassy:3 gains:3 sails:3",
            "h",
            "This one is tricky. No choice of five letters that scores DAISY 3, GASSY 3, GAINS 3 "
            "and SAILS 3 includes H. So H is not in the word.",
        ),
        (
            "leave:3 naval:2 table:2 suave:2 hovel:2",
            "g",
            "Some letters are already settled by LEAVE, NAVAL, TABLE and SUAVE. We know that E is"
            " in.\n"
            "Suppose G were in. Now try a second E both ways.\n"
            "If a second E is in: NAVAL scored 2. With E, G and a second E, that is all five "
            "letters. So T, B, S, U, H and O are out. We know that S and U are out. SUAVE scored "
            "2, so at least two of A, V and E are in. With a second E, that uses up LEAVE's 3. So"
            " L is out. We know that H and O are out. HOVEL scored 2, so at least two of V, E and"
            " L are in. With a second E, that uses up LEAVE's 3. So A is out. But then TABLE "
            "could score only 1, not 2.\n"
            "If a second E is out: SUAVE scored 2, so at most two of A, V and E are in. To reach "
            "3, LEAVE then needs L. HOVEL scored 2, so at most two of V, E and L are in. To reach"
            " 3, LEAVE then needs A. But A, L and E would give TABLE 3, and it scored 2.\n"
            "Both ways fail. So G is not in the word.",
        ),
    ],
)
def test_each_kind_of_reason_in_words(clues, letter, text):
    history = history_of(clues)
    reason = reason_for(history, letter, ENGLISH)
    assert "\n".join(paragraphs(reason)) == text
    check(history, reason)


def test_a_long_reason_starts_only_from_letters_that_were_settled_at_an_earlier_turn():
    history = history_of("leave:3 naval:2 table:2 suave:2 hovel:2")
    cited = {fact.copy[0] for fact in reason_for(history, "g", ENGLISH).argument.earlier}
    before = max(
        (history[:n] for n in range(len(history)) if "g" not in settled(history[:n])), key=len
    )
    assert cited
    assert cited <= settled(before)


def test_a_proof_is_found_however_late_it_comes():
    history = [*[Move("banjo", 0)] * 300, Move("baker", 3)]
    assert [*reason_for(history, "k", ENGLISH).proof] == [1, 301]
