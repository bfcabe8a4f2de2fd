"""Nobody is paired while a timed game or a race holds them."""

import pytest
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from ladder import pairing
from ladder.models import Pool
from ladder.pools import Pools
from tests.support.accounts import sign_in, sign_up
from tests.support.groups import Race
from tests.support.players import LocalPlayer, Match
from tests.support.seeks import QuickMatch, seek
from tests.support.together import together

CLOCK = {"seconds": 3000, "increment": 0}


def assert_passed_over(player, other, kind, url):
    for _ in range(2):
        theirs, own = seek(other), seek(player)
    assert (theirs["status"], theirs["others"]) == ("waiting", 0)
    assert (own["status"], own["busy"]) == ("waiting", {"kind": kind, "url": url})
    assert player.get("/api/seek").json()["busy"] == own["busy"]


def assert_paired(player, other):
    seek(player)
    assert seek(other)["code"] == seek(player)["code"]


@pytest.mark.parametrize("seeks_first", [True, False])
def test_a_timed_game_pauses_the_search_and_keeps_its_place(clock, ada, ben, eve, seeks_first):
    if seeks_first:
        seek(ada)
    game = Match(ada.second_tab() if seeks_first else ada, ben, clock=CLOCK)
    ada.view(game.code)
    seek(ada)
    clock.run(seconds=30)
    assert_passed_over(ada, eve, "game", f"/g/{game.code}")
    assert seek(ada)["waited"] == 30
    game.finish()
    assert_paired(ada, eve)


def test_a_strangers_rematch_is_a_timed_game(ada, ben, eve):
    game = QuickMatch(ada, ben)
    game.finish()
    code = ada.do(game.code, "rematch")["rematch"]["code"]
    for player in (ada, ben):
        player.lock(code, "plumb")
    assert_passed_over(ada, eve, "game", f"/g/{code}")
    assert ben.view(code)["status"] == "playing"


def test_a_timed_invite_holds_its_host_only_while_they_have_it_open(clock, ada, eve):
    code = ada.create(clock=CLOCK)["code"]
    ada.lock(code, "plumb")
    assert_passed_over(ada, eve, "invite", f"/g/{code}")
    clock.run(seconds=21)
    assert_paired(ada, eve)


def test_a_timed_game_that_expired_unseen_holds_nobody(clock, ada, ben, eve):
    Match(ada, ben, clock=CLOCK)
    Game.objects.update(expires_at=timezone.now())
    assert_paired(ada, eve)


@pytest.mark.parametrize("options", [{}, {"days": 3}])
def test_a_game_without_a_clock_holds_nobody(ada, ben, eve, options):
    Match(ada, ben, **options)
    assert_paired(ada, eve)


def test_a_guest_who_signs_in_is_held_by_the_accounts_game(ada, ben, eve):
    sign_up(ada, "ada")
    game, phone = Match(ada, ben, clock=CLOCK), LocalPlayer()
    seek(phone)
    sign_in(phone, "ada")
    assert_passed_over(phone, eve, "game", f"/g/{game.code}")


def test_a_race_holds_its_players_before_a_round_in_it_and_just_after(clock, ada, ben, eve):
    seek(ben)
    race = Race(ada, ben, seconds=3600)
    assert_passed_over(ben, eve, "race", race.page)
    race.do(ada, "start")
    clock.jump(minutes=30)
    assert_passed_over(ben, eve, "race", race.page)
    race.do(ada, "end")
    assert_passed_over(ben, eve, "race", race.page)
    clock.jump(minutes=2)
    assert_paired(ben, eve)


def test_a_race_lets_go_of_someone_who_leaves_it(ada, ben, eve):
    race = Race(ada, ben)
    race.do(ada, "start")
    race.do(ben, "leave")
    assert_paired(ben, eve)


def test_a_race_that_never_starts_lets_its_players_go(clock, ada, ben, eve):
    Race(ada, ben)
    clock.jump(minutes=10)
    assert_paired(ben, eve)


@pytest.mark.parametrize("kind", ["game", "race"])
def test_pairing_looks_again_once_it_holds_the_players(
    transactional_db, monkeypatch, ada, ben, eve, kind
):
    """On another connection, the player becomes busy just after the pair has been chosen."""
    seek(ada)
    seek(eve, rules="colours")
    choose = pairing.next_pair

    def become_busy():
        return Race(ben, ada) if kind == "race" else Match(ada, ben, clock=CLOCK)

    def choose_then_lose_one(*arguments):
        if pair := choose(*arguments):
            together(become_busy)
        return pair

    monkeypatch.setattr(pairing, "next_pair", choose_then_lose_one)
    assert seek(eve)["status"] == "waiting"
    assert seek(ada)["busy"]["kind"] == kind


def test_a_crowd_is_read_in_a_few_queries(db, django_assert_max_num_queries):
    for _ in range(6):
        seek(host := LocalPlayer(), rules="colours")
        host.lock(host.create(clock=CLOCK)["code"], "plumb")
    ids = list(Player.objects.values_list("pk", flat=True))
    with django_assert_max_num_queries(6):
        pools = Pools.read(ids)
        assert [pools.company_of(one)[Pool("colours")] for one in ids] == [0] * 6
    assert len(pools.busy) == 6
