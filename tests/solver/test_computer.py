import inspect
import random
from collections import Counter
from functools import cache
from statistics import mean

import pytest

from solver.clues import Move
from solver.computer import FOCUSED_AFTER, next_guess
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC
from tests.support.solving import HARD_TO_SPLIT, play_all

lexicon = current_lexicon(CLASSIC)


@cache
def everyday_games(level):
    return [game for n in range(4) for game in play_all(level, lexicon.everyday[n::4], seed=n)]


def test_the_levels_have_their_strengths():
    forgiving, steady, sharp = (mean(map(len, everyday_games(level))) for level in (1, 2, 3))
    assert 13 <= forgiving <= 17
    assert 7.0 <= steady <= 9.2
    assert sharp < steady


@pytest.mark.parametrize("level", [1, 2])  # Level 3 is held to more, in test_book.py.
def test_every_accepted_word_is_solved_within_50_without_a_repeat(level):
    games = list(play_all(level, lexicon.words, seed=7))
    assert sorted(game[-1].word for game in games) == list(lexicon.words)
    assert all(len({move.word for move in game}) == len(game) <= 50 for game in games)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_it_leans_to_known_words_and_is_never_needlessly_crude(level):
    games = list(play_all(level, random.Random(1).sample(lexicon.everyday, 150), seed=2))
    tiers = [lexicon.tiers[lexicon.index[move.word]] for game in games for move in game[:-1]]
    assert sum(tier <= Tier.FAMILIAR for tier in tiers) > 0.85 * len(tiers)
    assert Tier.CRUDE not in tiers


def test_level_2_fits_every_clue():
    for game in play_all(2, lexicon.words[::40], seed=3):
        for number, move in enumerate(game):
            assert all(COUNTS.clue(word, move.word) == clue for word, clue in game[:number])


@pytest.mark.parametrize("level", [1, 2, 3])
def test_games_vary_with_the_seed_and_nothing_else(level):
    openings = [next_guess(lexicon, COUNTS, level, [], seed) for seed in range(20)]
    assert len(set(openings)) >= 6
    assert openings[:3] == [next_guess(lexicon, COUNTS, level, [], seed) for seed in range(3)]


def test_it_has_no_way_to_be_handed_the_secret():
    names = list(inspect.signature(next_guess).parameters)
    assert names == ["lexicon", "rules", "level", "history", "seed", "book", "par"]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_crude_best_split_waits_until_only_it_fits(level):
    small = Lexicon(HARD_TO_SPLIT | {"abcde": Tier.CRUDE})
    for seed in range(10):
        games = list(play_all(level, small.words, seed, small))
        assert [game[-1].word for game in games if "abcde" in dict(game)] == ["abcde"]


def test_level_1_heeds_more_clues_as_the_game_goes_on():
    def clues_heeded(made):
        """For each game that long, the share of its clues that the next guess fits."""
        return [
            mean(COUNTS.clue(word, game[made].word) == clue for word, clue in game[:made])
            for game in everyday_games(1)
            if len(game) > made
        ]

    early, middle, late = (mean(clues_heeded(made)) for made in (2, 12, FOCUSED_AFTER))
    assert early < 0.5 < middle < late == 1


def test_level_1_gives_a_head_start_and_is_no_timer():
    lengths = Counter(map(len, everyday_games(1)))
    assert sum(lengths[n] for n in range(7)) < 0.005 * lengths.total()
    assert sum(count for _, count in lengths.most_common(3)) < 0.35 * lengths.total()


def test_level_1_tries_the_anagrams_after_a_5_even_in_its_head_start():
    tries = {next_guess(lexicon, COUNTS, 1, [Move("earth", 5)], seed) for seed in range(20)}
    assert {COUNTS.clue(word, "earth") for word in tries} == {5}
