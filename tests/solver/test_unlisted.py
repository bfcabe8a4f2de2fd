"""A secret that the lexicon lacks: the review, Level 3, proofs and hints all stay true."""

import random

import pytest

from games.wording.hints import hint_in_words
from solver.clues import Move
from solver.computer import next_guess
from solver.hints import STEPS, Position, advise
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words
from solver.review_process import Case
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC, every_word_set
from tests.support.solving import worded_review

# Of each word set's, so that all 36 take little time.
WORDS = 120


def reviewed(lexicon, rules, guesses, secret, limit=None):
    moves = tuple(Move(word, rules.clue(word, secret)) for word in guesses)
    language = lexicon.word_set.language.code
    case = Case(rules.name, moves, secret, 0, limit, False, language=language, any_word=True)
    return moves, worded_review(lexicon, case)


@pytest.mark.parametrize("words", every_word_set(), ids=lambda w: f"{w.language.code}{w.length}")
def test_everything_said_of_an_unlisted_secret_is_true(words):
    dice, whole = random.Random(f"{words.language.code}{words.length}"), current_lexicon(words)
    sample = dice.sample(whole.words, min(WORDS, len(whole.words)))
    lexicon = Lexicon({word: whole.tier_of(word) for word in sample}, words)
    repeated = dice.choice(words.alphabet) * words.length
    jumbled = "".join(dice.choices(words.alphabet, k=words.length))
    near = sample[0][:-1] + dice.choice(words.alphabet)
    for secret in (one for one in (repeated, jumbled, near) if one not in lexicon):
        rules = dice.choice([COUNTS, COLOURS])
        guesses = dice.sample(sample, dice.randrange(7)) + [secret] * dice.randrange(2)
        moves, review = reviewed(lexicon, rules, guesses, secret, dice.choice([None, len(guesses)]))

        assert (review["unlisted"], review["words"]) == (True, len(sample))
        field = {*sample, secret}
        for move, guess in zip(moves, review["guesses"], strict=True):
            polite = {word for word in field - {secret} if lexicon.tier_of(word) != Tier.CRUDE}
            assert guess["past_the_list"] == (not polite and not guess["won"])
            assert guess["before"] == len(field)
            field = {w for w in field if rules.clue(move.word, w) == move.clue} - {move.word}
            assert guess["after"] == (0 if guess["won"] else len(field))
            assert ("no word on our list" in guess["outcome"]) == (field == {secret})
            assert guess["better"] is None or lexicon.tier_of(guess["better"]) != Tier.CRUDE
            assert 0 <= guess["skill"] <= 100
            assert "had to be" not in (guess["why_better"] or "")
        assert [move["word"] for move in review["level_3"]].index(secret) == len(
            review["level_3"]
        ) - 1

        known = rules.knowledge(moves, words.alphabet)
        assert all(secret.count(letter) >= n for letter, n in known["proven"].items())
        assert not set(secret) & {*known["absent"], *known.get("impossible", ())}

        misses = [move for move in moves if move.word != secret]
        position = Position(lexicon, rules, misses, dealt=False, any_word=True)
        for step in range(len(STEPS)):
            advice = advise(position, step)
            assert advice.get("word", sample[0]) in lexicon
            assert hint_in_words(advice["findings"], words).endswith(".")
        assert secret not in lexicon


def test_level_3_opens_from_its_book_and_the_next_review_has_never_heard_of_the_word():
    lexicon = current_lexicon(CLASSIC)
    secret = next(iter(obscure_words(CLASSIC)))
    before = reviewed(lexicon, COUNTS, ["crane", secret], "clerk")
    _, review = reviewed(lexicon, COUNTS, ["crane", secret], secret)
    assert review["level_3"][0]["word"] == next_guess(lexicon, COUNTS, 3, [], 0)
    assert review["guesses"][1]["outcome"].endswith("though it is not on our list.")
    assert reviewed(lexicon, COUNTS, ["crane", secret], "clerk") == before


def test_a_miss_with_nothing_left_to_try_costs_no_skill():
    lexicon = Lexicon(dict.fromkeys(["clerk", "crane", "moist", "banjo"], Tier.EVERYDAY))
    _, short = reviewed(lexicon, COLOURS, ["crane"], "xqzzy")
    _, long = reviewed(lexicon, COLOURS, ["crane", "banjo", "clerk"], "xqzzy")
    assert [guess["past_the_list"] for guess in long["guesses"]] == [False, False, True]
    assert long["skill"] == round(sum(guess["skill"] for guess in long["guesses"][:2]) / 2)
    assert (
        short["guesses"][0]["outcome"]
        == "Still possible after CRANE: 1 familiar word (MOIST) and the secret itself."
    )


def test_the_last_word_on_the_list_did_not_have_to_be_a_set_secret():
    lexicon = Lexicon(dict.fromkeys(["clerk", "crane", "moist"], Tier.EVERYDAY))
    _, review = reviewed(lexicon, COLOURS, ["crane", "moist"], "clerk")
    said = "CLERK was the only word on our list that fitted. It was the one to try."
    assert review["guesses"][1]["why_better"] == said
