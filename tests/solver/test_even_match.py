"""On samples. The figures for every word and many seeds come from the benchmarks."""

import random
from collections import Counter
from functools import cache
from statistics import mean, pstdev

import pytest

from solver.calibration import calibration_of
from solver.clues import Move
from solver.computer import even_guess, next_guess, play_out
from solver.evaluation import fitting
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC, word_set
from tests.support.solving import HARD_TO_SPLIT

lexicon = current_lexicon(CLASSIC)

# How many games to play at each par that is tested.
SAMPLES = {8: 400, 13: 150, 18: 150}


def play(par, secret, seed, words=lexicon):
    return play_out(words, COUNTS, None, secret, seed, par=par)


@cache
def everyday_games(par):
    """With one seed, as in `solver_bench`."""
    secrets = random.Random(1).sample(lexicon.everyday, SAMPLES[par])
    return [play(par, secret, seed=par) for secret in secrets]


def positions(games):
    return [(game[:made], move.word) for game in games for made, move in enumerate(game)]


def tier_of(word):
    return lexicon.tiers[lexicon.index[word]]


@pytest.mark.parametrize("par", SAMPLES)
def test_it_averages_its_par_and_varies_though_the_seed_is_the_same(par):
    lengths = [len(game) for game in everyday_games(par)]
    assert mean(lengths) == pytest.approx(par, abs=par / 25)
    assert pstdev(lengths) >= par / 5
    assert max(Counter(lengths).values()) <= len(lengths) / 4


def test_a_gentler_par_overlooks_more_clues_but_never_a_glaring_one():
    def share_heeded(par):
        compared = [
            (COUNTS.clue(earlier, word), clue)
            for history, word in positions(everyday_games(par))
            for earlier, clue in history
        ]
        assert all(shared == clue for shared, clue in compared if clue in {0, 5} or shared == 5)
        return mean(shared == clue for shared, clue in compared)

    assert 0.5 < share_heeded(18) < share_heeded(13) < share_heeded(8) < 0.95


def test_it_plays_known_words_until_none_fits_and_solves_the_rest_without_a_repeat():
    secrets = [*lexicon.words_of(Tier.RARE)[::400], *lexicon.words_of(Tier.CRUDE)[::40], "spaer"]
    games = [play(par, secret, seed) for par in (8, 18) for seed, secret in enumerate(secrets)]
    assert all(len(dict(game)) == len(game) <= 50 for game in games)
    for history, word in positions(games):
        if tier_of(word) > Tier.FAMILIAR:
            field = fitting(lexicon, COUNTS, history, history)
            assert lexicon.index[word] in field
            assert lexicon.tiers[field].min() == tier_of(word)


def test_however_careless_it_is_it_overlooks_nothing_in_a_very_long_game():
    near_misses = [word for word in lexicon.everyday if 0 < COUNTS.clue(word, "earth") < 4]
    history = [Move(word, COUNTS.clue(word, "earth")) for word in near_misses[::50][:30]]
    before, after = (even_guess(lexicon, history[:made], 0, 1e6) for made in (29, 30))
    assert sorted(before) != sorted(after) == sorted("earth")


def test_a_small_dictionary_is_solved_and_its_crude_word_waits():
    small = Lexicon(HARD_TO_SPLIT | {"abcde": Tier.CRUDE, "edcba": Tier.OBSCURE})
    for seed in range(10):
        games = [play(18, secret, seed, small) for secret in [*HARD_TO_SPLIT, "abcde"]]
        assert [game[-1].word for game in games if "abcde" in dict(game)] == ["abcde"]
        assert not any("edcba" in dict(game) for game in games)


def test_it_opens_with_five_different_letters_that_vary_with_the_seed_and_nothing_else():
    openings = [next_guess(lexicon, COUNTS, None, [], seed, par=12) for seed in range(200)]
    assert len(set(openings)) > 50
    assert all(len(set(word)) == 5 and tier_of(word) == Tier.EVERYDAY for word in openings)
    assert play(12, "clerk", 3) == play(12, "clerk", 3) != play(12, "clerk", 4)


@pytest.mark.parametrize(("rules", "level"), [(COUNTS, 2), (COLOURS, None)])
def test_a_par_that_cannot_be_played_is_refused(rules, level):
    with pytest.raises(ValueError, match="with counts and no level"):
        next_guess(lexicon, rules, level, [], 0, par=12)


def test_a_par_that_is_no_longer_on_offer_is_played_as_the_nearest():
    pars = calibration_of(CLASSIC).pars
    assert play(7, "clerk", 3) == play(pars[0], "clerk", 3) != play(pars[-1], "clerk", 3)
    assert play(19, "clerk", 3) == play(pars[-1], "clerk", 3)


def test_a_word_that_misses_by_eight_letters_is_not_taken_to_fit():
    tiers = dict.fromkeys(["abcdefgh", "hgfedcba", "ijklmnop"], Tier.EVERYDAY)
    small = Lexicon(tiers, word_set("en", 8))
    # The misses of ABCDEFGH's anagram are 64, 64 and twice 64, which a signed byte makes -128.
    history = [Move("abcdefgh", 0)] * 3
    assert {even_guess(small, history, seed, 0) for seed in range(20)} == {"ijklmnop"}


def test_clues_that_no_word_fits_are_an_error():
    with pytest.raises(ValueError, match="No word"):
        next_guess(lexicon, COUNTS, None, [Move("earth", 5), Move("heart", 0)], 0, par=18)
