import re

import pytest

from accounts.models import Player
from games.models import Game
from games.web.lesson import SECRET, STEPS
from solver.clues import Move
from solver.deduction import impossible_letters, proven_letters
from solver.explain.reasons import reason_for
from solver.lexicon import current_lexicon, obscure_words
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC
from tests.support.accounts import record, sign_up
from tests.support.pages import text_of

GUESSES = [step.answer for step in STEPS if step.kind == "guess"]
ZERO, PROOF, PLACE, WHY, ANAGRAM = [step for step in STEPS if step.kind != "guess"]


def clues(words, secret=SECRET):
    return [Move(word, COUNTS.clue(word, secret)) for word in words]


def guessed_before(step):
    return [earlier.answer for earlier in STEPS[: STEPS.index(step)] if earlier.kind == "guess"]


def settled(words):
    return {
        *proven_letters(clues(words), CLASSIC.alphabet),
        *impossible_letters(clues(words), CLASSIC.alphabet),
    }


def start(player):
    return player.submit("/learn", {}).url.rpartition("/")[2]


def test_it_takes_five_everyday_words():
    assert len({*GUESSES, SECRET} & {*current_lexicon(CLASSIC).everyday}) == 5


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.answer or step.kind)
def test_a_step_names_only_its_own_words_and_their_real_clues(step):
    said = " ".join(
        [
            step.text,
            step.right,
            step.otherwise,
            *step.wrong.values(),
            *step.nudges,
            *step.by_score.values(),
        ]
    )
    named = {word.lower() for word in re.findall(r"\b[A-Z]{5}\b", said)}
    scores = re.findall(r"([A-Z]{5}) scores (\d)", said)
    assert named == ({step.answer} if step.kind == "guess" else set(step.about))
    assert set(step.about) <= set(guessed_before(step))
    assert [int(n) for _, n in scores] == [COUNTS.clue(word.lower(), SECRET) for word, _ in scores]
    assert all(step.wrong.get(c, step.otherwise) for c in step.choices if c != step.answer)


def test_the_zero_rules_out_five_letters_and_the_board_waits_for_the_player():
    assert ZERO.answer == "All five"
    assert (
        set(impossible_letters(clues(ZERO.about), CLASSIC.alphabet))
        == set(ZERO.withheld)
        == set(GUESSES[0])
    )
    assert len(ZERO.withheld) == 5


def test_the_letter_is_the_only_one_proven_and_takes_both_clues():
    zero, one = PROOF.about
    assert [new for old, new in zip(zero, one, strict=True) if old != new] == [PROOF.answer]
    assert proven_letters(clues(PROOF.about), CLASSIC.alphabet) == {PROOF.answer: 1}
    assert reason_for(clues(PROOF.about), PROOF.answer, CLASSIC.alphabet).proof.keys() == {1, 2}
    assert settled(PROOF.about) - settled([zero]) == set(PROOF.withheld)
    assert set(PROOF.wrong) == set(impossible_letters(clues([zero]), CLASSIC.alphabet))


def test_the_green_letter_is_first_and_last_in_the_guesses_and_could_be_anywhere():
    letter, so_far = PROOF.answer, guessed_before(PLACE)
    fitting = [
        word for word in current_lexicon(CLASSIC).everyday if clues(so_far, word) == clues(so_far)
    ]
    assert [word.index(letter) for word in PLACE.about] == [4, 0]
    assert {word.index(letter) for word in fitting} == {0, 1, 2, 3, 4}
    assert (PLACE.answer, SECRET.index(letter)) == ("Cannot tell", 2)


def test_the_letter_to_ask_about_is_ruled_out_by_more_than_a_zero():
    reason = reason_for(clues(guessed_before(WHY)), WHY.answer, CLASSIC.alphabet)
    assert WHY.text.startswith(f"{WHY.answer.upper()} is ruled out")
    assert (reason.verdict, [*reason.proof]) == ("out", [1, 2, 3])


def test_the_last_guess_is_new_letters_and_has_no_anagram_but_the_secret():
    *earlier, last = GUESSES
    anagrams = {word for word in current_lexicon(CLASSIC).words if sorted(word) == sorted(last)}
    swapped = [a.upper() for a, b in zip(last, SECRET, strict=True) if a != b]
    assert set(last) & set("".join(earlier)) == {PROOF.answer}
    assert anagrams == {last, SECRET}
    assert ANAGRAM.nudges[-1] == "Swap the {} and the {} of {}.".format(*swapped, last.upper())


@pytest.mark.parametrize("step", [step for step in STEPS if step.kind in {"guess", "win"}])
def test_what_is_said_of_a_stray_guess_is_true_of_every_word_that_can_be_guessed(step):
    for word in {*current_lexicon(CLASSIC).words, *obscure_words(CLASSIC)} - {SECRET, step.answer}:
        said = step.by_score.get(COUNTS.clue(word, SECRET), step.otherwise)
        assert ("order" in said) == (sorted(word) == sorted(SECRET)), word


def test_looking_at_its_address_creates_nothing(ada):
    assert ada.client.head("/learn").status_code == 200
    for path in ("/learn", "/how-to-play"):
        assert '<form method="post" action="/learn">' in ada.get(path).text
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_starting_it_is_limited_like_any_new_game(ada, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "2/hour"}
    ada.create()
    assert [ada.submit("/learn", {}).status_code for _ in range(2)] == [302, 429]


def test_it_outlasts_stray_guesses_and_signing_up_and_counts_toward_nothing(ada):
    code = start(ada)
    even_match = ada.create("computer", par="auto")["par"]
    for word in ["banjo", "fudge", "sixty", *GUESSES]:
        view = ada.guess(code, word)
    assert view["you"]["guesses"][-1] == {"word": GUESSES[-1], "clue": 5}
    assert SECRET not in ada.get(f"/g/{code}").text.lower()
    assert code not in ada.get("/").text

    sign_up(ada, "ada")
    view = ada.guess(code, SECRET)
    assert (view["result"]["winner"], view["can"]) == ("you", [])
    assert record(ada) == (0, 0, 0, 0)
    assert ada.create("computer", par="auto")["par"] == even_match
    profile = ada.get("/profile")
    assert code not in profile.text
    assert view["title"] not in text_of(profile)


@pytest.mark.parametrize("has_begun_it", [False, True])
def test_it_never_stands_between_an_invite_and_its_game(ada, ben, has_begun_it):
    code = ada.create()["code"]
    if has_begun_it:
        assert 'name="script" content="lesson"' in ben.get(f"/g/{start(ben)}").text
    assert ben.get(f"/join?code={code}").url == f"/g/{code}"
    page = ben.get(f"/g/{code}")
    assert page.status_code == 200
    assert not re.search(r'/learn|/lesson[./]|id="guide"', page.text)
    assert ben.lock(code, "clerk")["you"]["locked"]
