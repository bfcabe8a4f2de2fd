import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.wording.hints import hint_in_words
from solver.clues import Move
from solver.hints import STEPS, Position
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC, LENGTHS, word_set
from tests.support.solving import lexicon


def hints(secret, guesses, rules=COUNTS, words=lexicon, dealt=True):
    history = [Move(word, rules.clue(word, secret)) for word in guesses]
    given = [step(Position(words, rules, history, dealt)) for step in STEPS]
    for hint in given:
        stored = json.loads(json.dumps(hint.pop("findings")))
        hint["text"] = hint_in_words(stored, words.word_set)
    return given


@settings(max_examples=40)
@given(
    st.sampled_from(lexicon.everyday),
    st.lists(
        st.sampled_from([*lexicon.words[::9], *sorted(obscure_words(CLASSIC))[::30]]),
        max_size=7,
        unique=True,
    ),
    st.sampled_from([COUNTS, COLOURS]),
)
def test_the_count_and_the_guess_agree_with_brute_force(secret, guesses, rules):
    guesses = [word for word in guesses if word != secret]
    fit = [
        word
        for word in lexicon.everyday
        if word not in guesses
        and all(rules.clue(g, word) == rules.clue(g, secret) for g in guesses)
    ]
    count, nudge, guess = hints(secret, guesses, rules)
    assert f" {len(fit):,} everyday word" in f" {count['text']}"
    assert nudge["kind"] in {"ignored_clue", "letter"}
    assert guess["word"] in fit


@pytest.mark.parametrize("rules", [COUNTS, COLOURS])
@pytest.mark.parametrize("length", LENGTHS)
def test_hints_are_true_at_each_length(rules, length):
    words, rng = current_lexicon(word_set("ru", length)), random.Random(length)
    for made in range(4):
        secret, *guesses = rng.sample(words.everyday, made + 1)
        guesses += [next(iter(obscure_words(words.word_set)))] * (made % 2)
        fit = [
            word
            for word in words.everyday
            if word not in guesses
            and all(rules.clue(g, word) == rules.clue(g, secret) for g in guesses)
        ]
        count, _, guess = hints(secret, guesses, rules, words)
        assert f" {len(fit):,} everyday word" in f" {count['text']}"
        assert guess["word"] in fit


WORDS = Lexicon(
    dict.fromkeys(["earth", "heart", "clerk", "crane", "moist", "fudge", "plumb"], Tier.EVERYDAY)
    | {"hater": Tier.FAMILIAR, "rathe": Tier.RARE, "thrae": Tier.CRUDE}
)


@pytest.mark.parametrize(
    ("secret", "guesses", "dealt", "text"),
    [
        ("heart", "", True, "It could be any of 7 everyday words."),
        ("heart", "crane", True, "3 everyday words fit your clues."),
        ("heart", "earth", True, "1 everyday word fits your clues."),
        ("heart", "earth", False, "2 familiar words fit your clues. There are also 2 rarer words."),
        ("rathe", "earth heart hater", False, "2 rare words fit your clues."),
        # A dealt word may have left the everyday list since.
        ("rathe", "earth heart hater", True, "2 rare words fit your clues."),
    ],
)
def test_how_many_words_are_left(secret, guesses, dealt, text):
    assert hints(secret, guesses.split(), words=WORDS, dealt=dealt)[0]["text"] == text


def test_a_suggested_word_has_its_accents_but_is_typed_without_them():
    words = Lexicon({"ete": Tier.EVERYDAY}, word_set("fr", 3))
    guess = hints("ete", [], words=words)[2]
    assert (guess["text"], guess["word"]) == ("Try ÉTÉ. It has the letter E.", "ete")


def test_an_obscure_guess_can_rule_out_every_everyday_word():
    assert hints("rathe", ["rathx"], COLOURS, WORDS)[2]["word"] == "rathe"


def test_every_clue_of_a_very_long_game_counts():
    guesses = [word for word in lexicon.words[::5] if sorted(word) != sorted("heart")]
    count, _, guess = hints("heart", [*guesses, "earth", "hater"])
    assert (count["text"], guess["word"]) == ("1 everyday word fits your clues.", "heart")


@pytest.mark.parametrize(("guess", "narrows"), [("crane", True), ("least", False)])
def test_a_guess_is_said_to_narrow_the_search_only_if_it_does(guess, narrows):
    assert ("narrow" in hints("stale", [guess])[2]["text"]) == narrows


def test_a_crude_word_is_suggested_only_when_no_other_fits():
    tried = ["earth", "heart", "hater"]
    assert hints("thrae", tried, words=WORDS, dealt=False)[2]["word"] == "rathe"
    assert hints("thrae", [*tried, "rathe"], words=WORDS, dealt=False)[2]["word"] == "thrae"


@pytest.mark.parametrize(
    ("guesses", "rules", "text"),
    [
        (
            "crane moist fudge",
            COUNTS,
            "CRANE scored 3, so the word shares exactly 3 letters with it. "
            "Your guesses MOIST and FUDGE do not. Try one that does.",
        ),
        (
            "plumb moist fudge",
            COUNTS,
            "PLUMB scored 0, so none of its letters is in the word. "
            "Your guesses MOIST and FUDGE use some of them.",
        ),
        (
            "plumb moist fudge",
            COLOURS,
            "Your guesses MOIST and FUDGE do not fit the colours of PLUMB. "
            "PLUMB showed that the word has no letter U.",
        ),
        (
            "hotel moist fudge",
            COLOURS,
            "Your guesses MOIST and FUDGE do not fit the colours of HOTEL. "
            "HOTEL showed that letter 1 is H.",
        ),
    ],
)
def test_a_clue_that_keeps_being_ignored_is_pointed_out(guesses, rules, text):
    assert hints("heart", guesses.split(), rules)[1] == {"kind": "ignored_clue", "text": text}


@pytest.mark.parametrize(
    ("guesses", "text"),
    [
        ("", "Try a word with the letter E. It is in 5 of those 7 words."),
        ("crane moist", "Try a word with the letter A. Each of those words has it."),
        ("earth", "Try a word with H in position 1. That one word has it there."),
    ],
)
def test_otherwise_a_letter_is(guesses, text):
    assert hints("heart", guesses.split(), words=WORDS)[1] == {"kind": "letter", "text": text}


@pytest.mark.parametrize("rules", [COUNTS, COLOURS])
def test_each_hint_follows_from_the_last(rules):
    rng, kinds = random.Random(1), set()
    for _ in range(60):
        secret, *guesses = rng.sample(lexicon.everyday, rng.randint(1, 5))
        count, nudge, guess = hints(secret, guesses, rules)
        word = guess["word"].upper()
        kinds.add(nudge["kind"])
        if nudge["kind"] == "letter":
            lead, letter = re.match(r"Try a word with (.*?([A-Z]).*?)\.", nudge["text"]).groups()
            place = re.search(r"\d", lead)
            assert letter in (word[int(place[0]) - 1] if place else word)
            assert guess["text"].startswith(f"Try {word}. It has {lead}")
            if total := re.search(r"those ([\d,]+) words", nudge["text"]):
                assert f" {total[1]} everyday words" in f" {count['text']}"
        else:
            clue = re.search(r"([A-Z]{5}) scored|colours of ([A-Z]{5})", nudge["text"])
            assert f"{clue[1] or clue[2]}, and fits your other clues" in guess["text"]
        # "O. 295" reads as a number.
        assert not re.search(r"\b[A-Z]\. \d", " ".join(h["text"] for h in (count, nudge, guess)))
    assert kinds == {"letter", "ignored_clue"}
