import json
import re

import pytest
from django.urls import reverse
from django.utils import translation

from accounts.models import Player
from games.models import Game
from games.web.lesson import examples_for, steps_of
from solver.clues import Move
from solver.deduction import impossible_letters, proven_letters
from solver.examples import examples_in
from solver.explain.reasons import reason_for
from solver.lexicon import current_lexicon, obscure_words
from solver.rulesets import COUNTS
from solver.word_sets import languages, word_set
from tests.support.accounts import record, sign_up
from tests.support.pages import text_of

# Released versions stored guided games with these.
SECRET, GUESSES = "lemon", ["chart", "charm", "music", "melon"]


class Script:
    def __init__(self, language):
        self.words = word_set(language)
        self.alphabet, self.lexicon = self.words.alphabet, current_lexicon(self.words)
        lesson = examples_in(language).lesson
        self.secret, self.steps = lesson.secret, steps_of(lesson)
        self.guesses = [step.answer for step in self.steps if step.kind == "guess"]
        questions = [step for step in self.steps if step.kind != "guess"]
        self.zero, self.proof, self.place, self.why, self.anagram = questions

    def clues(self, words, secret=None):
        return [Move(word, COUNTS.clue(word, secret or self.secret)) for word in words]

    def guessed_before(self, step):
        return [one.answer for one in self.steps[: self.steps.index(step)] if one.kind == "guess"]

    def proven(self, words):
        return proven_letters(self.clues(words), self.alphabet)

    def ruled_out(self, words):
        return set(impossible_letters(self.clues(words), self.alphabet))


@pytest.fixture(params=languages())
def script(request):
    return Script(request.param)


def shown(text, step):
    return text % {name: value.upper() for name, value in (step.values | {"given": "?"}).items()}


def start(player):
    return player.submit("/learn", {}).url.rpartition("/")[2]


def test_it_takes_five_everyday_words_that_repeat_no_letter(script):
    words = {*script.guesses, script.secret}
    assert len(words & {*script.lexicon.everyday}) == 5
    assert {len(set(word)) for word in words} == {5}


def test_a_step_names_only_its_own_words_and_their_real_clues(script):
    for step in script.steps:
        replies = [*step.wrong.values(), *step.by_score.values(), step.otherwise, step.right]
        said = shown(" ".join([step.text, *replies, *step.nudges]), step)
        named = {word.lower() for word in re.findall(r"\b\w{5}\b", said) if word.isupper()}
        assert named == ({step.answer} if step.kind == "guess" else set(step.about))
        assert set(step.about) <= set(script.guessed_before(step))
        for word, score in re.findall(r"(\w{5}) scores (\d)", said):
            assert COUNTS.clue(word.lower(), script.secret) == int(score)
        assert all(step.wrong.get(c, step.otherwise) for c in step.choices if c != step.answer)
        if step.text.startswith("Keep"):
            assert step.values["letter"] == script.proof.answer
            assert step.values["letter"] in step.answer


def test_the_zero_rules_out_five_letters_and_the_board_waits_for_the_player(script):
    zero = script.zero
    assert zero.choices[zero.answer] == "All five"
    assert script.ruled_out(zero.about) == set(zero.withheld) == set(script.guesses[0])


def test_the_letter_is_the_only_one_proven_and_takes_both_clues(script):
    proof = script.proof
    zero, one = proof.about
    reason = reason_for(script.clues(proof.about), proof.answer, script.alphabet)
    assert [new for old, new in zip(zero, one, strict=True) if old != new] == [proof.answer]
    assert script.proven(proof.about) == {proof.withheld: 1} == {proof.answer: 1}
    assert reason.proof.keys() == {1, 2}
    assert set(proof.wrong) == script.ruled_out([zero]) == script.ruled_out(proof.about)


def test_the_circled_letter_is_first_and_last_in_the_guesses_and_could_be_elsewhere(script):
    place, letter = script.place, script.proof.answer
    so_far = script.guessed_before(place)
    clues = script.clues(so_far)
    fitting = [word for word in script.lexicon.words if script.clues(so_far, word) == clues]
    assert place.values["starting_word"][0] == place.values["ending_word"][-1] == letter
    assert {word.index(letter) for word in fitting} == {0, 1, 2, 3, 4}
    assert place.choices[place.answer] == "Cannot tell"


def test_the_letter_to_ask_about_is_ruled_out_by_more_than_a_zero(script):
    why = script.why
    reason = reason_for(script.clues(script.guessed_before(why)), why.answer, script.alphabet)
    assert shown(why.text, why).startswith(f"{why.answer.upper()} is ruled out")
    assert (reason.verdict, [*reason.proof]) == ("out", [1, 2, 3])


def test_the_last_guess_is_new_letters_and_has_no_anagram_but_the_secret(script):
    *earlier, last = script.guesses
    values = script.anagram.values
    pair = values["letter"] + values["other_letter"]
    assert set(last) & set("".join(earlier)) == {script.proof.answer}
    anagrams = {word for word in script.lexicon.everyday if sorted(word) == sorted(last)}
    assert anagrams == {last, script.secret}
    assert last.translate(str.maketrans(pair, pair[::-1])) == script.secret
    assert script.secret.startswith(values["letters"])
    assert not last.startswith(values["letters"])


def test_what_is_said_of_a_stray_guess_is_true_of_every_word_that_can_be_guessed(script):
    guessing = [step for step in script.steps if step.kind in {"guess", "win"}]
    for word in {*script.lexicon.words, *obscure_words(script.words)} - {script.secret}:
        clue, is_anagram = COUNTS.clue(word, script.secret), sorted(word) == sorted(script.secret)
        for step in guessing:
            assert ("order" in step.by_score.get(clue, step.otherwise)) == is_anagram, word


def test_it_is_played_in_the_players_words_and_leads_to_a_duel_in_them(ada, script):
    language = script.words.language.code
    ada.submit(reverse("words"), {"language": language, "length": 7})
    code = start(ada)
    page = ada.get(f"/g/{code}").text
    assert json.dumps(script.guesses[0]) in page
    assert script.secret not in page.lower()
    assert f'<input type="hidden" name="language" value="{language}">' in page
    for word in [*script.guesses, script.secret]:
        view = ada.guess(code, word)
    assert (view["language"], view["result"]["winner"]) == (language, "you")


@pytest.mark.parametrize(
    ("page", "chosen", "offered", "taught"),
    [
        ("de", None, "en de", "de"),
        ("pt-br", "", "en pt", "pt"),
        ("de", "fr", "en de fr", "fr"),
        ("de", "", "es en", "es"),
        ("en", "", "es en", "en"),
        ("de", "fr", "es de", "es"),
    ],
)
def test_a_newcomer_learns_in_the_pages_language(settings, page, chosen, offered, taught):
    settings.WORD_LANGUAGES = offered.split()
    player = None if chosen is None else Player(word_language=chosen)
    with translation.override(page):
        assert examples_for(player).language == taught


def test_a_stored_game_keeps_its_script_when_its_player_changes_their_words(ada):
    code = start(ada)
    ada.submit(reverse("words"), {"language": "ru"})
    assert '"answer": "chart"' in ada.get(f"/g/{code}").text
    assert ada.guess(code, SECRET)["status"] == "finished"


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
