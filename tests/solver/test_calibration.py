"""Every word set's opponents, on small samples. `benchmarks.word_sets` has the full figures."""

import random
from dataclasses import replace
from statistics import mean

import msgspec
import pytest

from scripts.calibrate import as_toml, measure
from solver.calibration import FILE, Calibration, calibration_of, puzzle_rows
from solver.computer import LEVELS, play_out
from solver.lexicon import Tier, current_lexicon
from solver.rulesets import COLOURS, COUNTS, RULE_SETS
from solver.word_sets import CLASSIC, WordSet, every_word_set, word_set

ENDS = [word_set("es", 3), word_set("ru", 8)]


def lengths(words, rules, level, games, par=None):
    lexicon = current_lexicon(words)
    secrets = enumerate(random.Random(1).choices(lexicon.everyday, k=games))
    return [len(play_out(lexicon, rules, level, secret, n, par=par)) for n, secret in secrets]


@pytest.mark.parametrize("words", every_word_set(), ids=str)
def test_each_par_is_more_careless_than_the_last(words):
    assert (words.folder / FILE).exists(), "Run scripts/calibrate.py"
    calibration = calibration_of(words)
    assert calibration.digest == current_lexicon(words).digest, "Run scripts/calibrate.py"
    figures = [calibration.carelessness[par] for par in calibration.pars]
    assert figures == sorted(set(figures))
    assert len(figures) > 5
    assert bool(calibration.skills) == (words.length == CLASSIC.length)


def test_a_language_that_is_not_measured_yet_borrows_the_default_languages_figures():
    new = WordSet(replace(CLASSIC.language, code="zz"), 3)
    assert calibration_of(new) == calibration_of(word_set("en", 3)) != calibration_of(CLASSIC)


@pytest.mark.parametrize("words", ENDS, ids=str)
def test_an_even_match_averages_its_par(words):
    par = calibration_of(words).pars[3]
    assert mean(lengths(words, COUNTS, None, 200, par)) == pytest.approx(par, abs=0.6)


def test_the_script_finds_much_the_same_figures_again():
    shipped, found = calibration_of(ENDS[0]), measure(current_lexicon(ENDS[0]), games=150)
    assert shipped.carelessness[8] < found.carelessness[9] < shipped.carelessness[10]
    for calibration in (found, calibration_of(CLASSIC)):
        assert msgspec.toml.decode(as_toml(calibration), type=Calibration) == calibration


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("words", ENDS, ids=str)
def test_the_levels_are_in_order_and_solve_the_rarest_words(words, rules):
    easy, steady, sharp = (mean(lengths(words, rules, level, 15)) for level in LEVELS)
    assert easy > max(7, steady)
    assert steady > sharp
    lexicon = current_lexicon(words)
    for level, secret in zip(LEVELS, lexicon.words_of(Tier.CRUDE), strict=False):
        game = play_out(lexicon, rules, level, secret, 0)
        assert len(dict(game)) == len(game) <= 50


@pytest.mark.parametrize("length", [3, 4])
def test_a_steady_player_nearly_always_solves_a_short_puzzle_in_its_rows(length):
    words = word_set("en", length)
    needed = lengths(words, COLOURS, 2, 300)
    usual, given = (mean(n <= rows for n in needed) for rows in (6, puzzle_rows(words)))
    assert usual < 0.95 < given


@pytest.mark.parametrize(("length", "rows"), [(3, 9), (4, 7), (5, 6), (8, 6)])
def test_a_solo_puzzle_has_the_rows_for_its_length(ada, length, rows):
    assert ada.create("solo", language="fr", length=length)["guess_limit"] == rows
