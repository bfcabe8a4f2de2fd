import pytest

from accounts.models import Player
from games.models import FEWEST_TELLING_GUESSES, Game, Seat
from games.room import par
from games.room.par import even_par
from solver.calibration import calibration_of
from solver.word_sets import CLASSIC, word_set
from tests.support.dailies import lose
from tests.support.games import win_in
from tests.support.players import MISSES

NEWCOMERS_PAR = 17


def start(player, mode="computer", **options):
    """The player seeks CLERK. The seed is fixed, so that the computer has no lucky win."""
    code = player.create(mode, **options)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    Game.objects.filter(code=code).update(seed=1)
    if mode == "computer":
        player.lock(code, "fuzzy")
    return code


def give_up_after(guesses, player, code):
    for word in MISSES[:guesses]:
        player.guess(code, word)
    player.do(code, "leave")


def next_par(player, **words):
    return player.create("computer", par="auto", **words)["par"]


def test_a_visitor_and_a_new_player_get_the_newcomers_par(ada):
    assert even_par(None, CLASSIC) == next_par(ada) == NEWCOMERS_PAR


@pytest.mark.parametrize(
    "options",
    [{"par": "auto"}, {"par": 8}, {"level": 1}, {"mode": "solo", "rules": "counts"}],
    ids=str,
)
def test_a_quick_win_makes_it_sharper(ada, options):
    ada.guess(start(ada, **options), "clerk")
    assert NEWCOMERS_PAR - 3 <= next_par(ada) < NEWCOMERS_PAR


def test_an_online_game_tells_of_each_player_apart(ada, ben):
    win_in(4, ada, ben)
    assert next_par(ada) < NEWCOMERS_PAR == next_par(ben)


def test_giving_up_is_a_loss_unless_it_is_at_once(ada):
    give_up_after(FEWEST_TELLING_GUESSES - 1, ada, start(ada, par="auto"))
    assert next_par(ada) == NEWCOMERS_PAR
    give_up_after(FEWEST_TELLING_GUESSES, ada, start(ada, par="auto"))
    assert next_par(ada) > NEWCOMERS_PAR


def test_a_game_still_being_played_tells_nothing(ada):
    code = start(ada, par="auto")
    for word in MISSES[:FEWEST_TELLING_GUESSES]:
        ada.guess(code, word)
    assert next_par(ada) == NEWCOMERS_PAR


def test_an_assisted_win_and_a_second_try_tell_nothing(ada):
    ada.do(code := start(ada, par="auto"), "hint")
    ada.guess(code, "clerk")
    give_up_after(1, ada, code := start(ada, par="auto"))
    ada.guess(ada.do(code, "keep_solving")["continuation"]["code"], "clerk")
    assert next_par(ada) == NEWCOMERS_PAR


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ({"mode": "daily"}, True),
        ({"mode": "lesson"}, False),
        ({"mode": "local"}, False),
        ({"rules": "colours"}, False),
    ],
    ids=str,
)
def test_which_other_kinds_of_game_count(ada, change, counts):
    ada.guess(start(ada, level=1), "clerk")
    Game.objects.update(**change)
    assert (even_par(Player.objects.get(), CLASSIC) < NEWCOMERS_PAR) is counts


def test_one_query_reads_the_latest_games_in_order(ada, monkeypatch, django_assert_num_queries):
    ada.guess(start(ada, level=1), "clerk")
    give_up_after(4, ada, start(ada, par=9))
    ada.guess(code := start(ada, par="auto"), "clerk")
    followed, player = ada.view(code)["par"], Player.objects.get()
    monkeypatch.setattr(par, "RECENT_GAMES", 2)
    monkeypatch.setattr(par, "par_after", lambda performances, pars: performances)
    with django_assert_num_queries(1):
        assert even_par(player, CLASSIC) == [(4, False, None, False), (1, True, followed, False)]


def test_a_result_gives_the_next_par_even_when_it_can_go_no_higher(ada):
    shown = []
    for _ in range(3):
        code = start(ada, par="auto")
        assert ada.view(code)["next_par"] is None
        shown.append(lose(ada, {"code": code}))
        assert shown[-1]["next_par"] == next_par(ada)
    assert (shown[-1]["par"], shown[-1]["next_par"]) == (18, 18)


@pytest.mark.parametrize("words", [{"language": "ru"}, {"length": 3}], ids=str)
def test_each_word_set_has_a_par_of_its_own(ada, words):
    gentle = calibration_of(word_set(**words)).pars[-2]
    ada.guess(start(ada, par="auto"), "clerk")
    classic = next_par(ada)
    view = ada.create("solo", rules="counts", **words)
    assert view["par"] == next_par(ada, **words) == gentle
    won = ada.guess(view["code"], Seat.objects.get(game__code=view["code"], index=1).secret)
    assert won["next_par"] == next_par(ada, **words) < gentle
    assert next_par(ada) == classic


def test_only_a_par_that_the_word_set_offers_is_taken_or_listed(ada):
    pars = calibration_of(word_set("en", 3)).pars
    assert pars != calibration_of(CLASSIC).pars
    for wanted in (pars[0] - 1, pars[-1] + 1):
        reply = ada.post("/api/games", {"mode": "computer", "length": 3, "par": wanted})
        assert reply.status_code == 400
        assert f"`par` must be from {pars[0]} to {pars[-1]}" in reply.text
    page = ada.get(f"/g/{ada.create('computer', length=3, par=pars[-1])['code']}")
    assert page.context["choices"]["pars"] == pars
