import subprocess
import sys
from statistics import mean

import pytest

from solver.book import Book, Plan, shipped_book
from solver.book_search import build_book
from solver.clues import Move
from solver.computer import next_guess, play_out
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.rulesets import COUNTS, RULE_SETS
from solver.word_sets import CLASSIC, word_set
from tests.support.server import ROOT
from tests.support.solving import play_all

lexicon, book = current_lexicon(CLASSIC), shipped_book(CLASSIC, COUNTS)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_book_was_built_for_this_dictionary(name):
    digest = shipped_book(CLASSIC, RULE_SETS[name]).digest
    assert digest == lexicon.digest, f"Run scripts/build_book.py --rules {name}"


def test_there_are_eight_different_and_well_known_openings():
    openings = [next_guess(lexicon, COUNTS, 3, [], seed) for seed in range(8)]
    assert len({"".join(sorted(word)) for word in openings}) == 8
    assert all(lexicon.tiers[lexicon.index[word]] <= Tier.FAMILIAR for word in openings)


@pytest.mark.parametrize("seed", range(8))
def test_every_opening_reaches_the_bars_politely(seed):
    games = {game[-1].word: game for game in play_all(3, lexicon.words, seed)}
    assert mean(len(games[word]) for word in lexicon.everyday) <= 6.6
    assert mean(map(len, games.values())) <= 8.6
    assert sorted(games) == list(lexicon.words)
    assert all(len(dict(game)) == len(game) <= 16 for game in games.values())
    crude = {word for word in lexicon.words if lexicon.tiers[lexicon.index[word]] == Tier.CRUDE}
    assert all(secret in crude for secret, game in games.items() if crude & set(dict(game)))


def test_equal_clues_and_seed_give_equal_moves_whatever_the_secret():
    after = {}
    for secret in lexicon.words[::23]:
        game = play_out(lexicon, COUNTS, 3, secret, seed=5)
        for made, move in enumerate(game):
            assert after.setdefault(tuple(game[:made]), move.word) == move.word
    assert len(after) < 0.8 * 8 * len(lexicon.words[::23])  # Many positions were shared.


def test_it_searches_live_when_the_dictionary_has_changed():
    changed = Lexicon.parse(lexicon.dump()[7:], CLASSIC)
    assert book.look_up(changed, [], 0) is None
    assert mean(len(game) for game in play_all(3, changed.everyday[::12], 0, changed)) < 7


def test_it_searches_live_when_the_game_has_left_the_book():
    history = [Move("fuzzy", 0)]
    assert book.look_up(lexicon, history, 0) is None
    assert next_guess(lexicon, COUNTS, 3, history, 0) in lexicon.everyday


def test_only_the_search_for_a_book_needs_numba():
    script = """
import importlib, pkgutil, sys, solver
sys.modules["numba"] = None
for module in pkgutil.walk_packages(solver.__path__, "solver."):
    if module.name != "solver.book_search":
        importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_new_book_beats_live_search_and_reads_back_whole(tmp_path):
    small = Lexicon(dict.fromkeys(lexicon.everyday[::5], Tier.EVERYDAY))
    built = build_book(small, COUNTS, width=12, tried=2, kept=1)
    built.save(tmp_path / "book.npz")
    assert Book.load(tmp_path / "book.npz") == built
    planned, live = (
        sum(map(len, play_all(3, small.words, 0, small, book=b))) for b in (built, None)
    )
    assert planned < live


def test_a_book_holds_more_clues_than_a_byte_can(tmp_path):
    long = current_lexicon(word_set("ru", 8))
    plan = Plan(0, {clue: Plan(clue) for clue in range(6000, 6561)})
    Book.of(long, [plan]).save(tmp_path / "book.npz")
    history = [Move(long.words[0], 6559)]
    assert Book.load(tmp_path / "book.npz").look_up(long, history, 0) == long.words[6559]
