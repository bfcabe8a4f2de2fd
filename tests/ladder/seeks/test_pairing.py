"""Who meets whom, and who never does."""

import threading
import time

import pytest
from django.db import transaction

from accounts.lifecycle import delete_player, merge
from accounts.models import Player, User
from accounts.players import player_of
from chat.models import Block, Decision, Report
from games.models import Game, Seat
from games.refusals import Refusal
from ladder import pairing, seeks
from ladder.models import Exclusion, Pool, Rating, Seek
from ladder.pairing import Seeker, next_pair, pair_pool
from ladder.pools import Pools
from ladder.sockets import news_for
from tests.support.players import LocalPlayer
from tests.support.seeks import refused_seek, seek
from tests.support.together import together

COUNTS = Pool("counts")


def account(name):
    return player_of(User.objects.create(username=name))


def seekers(*ratings):
    players = [account(f"player{number}") for number in range(len(ratings))]
    for player, rating in zip(players, ratings, strict=True):
        Rating.objects.create(player=player, rules="counts", rating=rating)
        seeks.enter(player.pk, COUNTS)
    return players


def tables():
    return [{seat.player for seat in game.seats.all()} for game in Game.objects.order_by("pk")]


def suspend(player):
    report = Report.objects.create(reported=player, words=[])
    Decision.objects.create(report=report, player=player, action=Decision.Action.SUSPEND)


def chosen(*queue, apart=()):
    """Each seeker is (rating, waited), and is known by its place in the arguments."""
    pair = next_pair([Seeker(n, *one) for n, one in enumerate(queue)], set(map(frozenset, apart)))
    return pair and tuple(seeker.player_id for seeker in pair)


@pytest.mark.parametrize(
    ("queue", "pair"),
    [
        ([], None),
        ([(1500, 60)], None),
        # The gap widens with the longer of the two waits, until there is no limit.
        ([(1500, 0), (1600, 0)], (0, 1)),
        ([(1500, 0), (1601, 0)], None),
        ([(1500, 0), (1700, 1)], (1, 0)),
        ([(1500, 0), (1701, 1)], None),
        ([(1500, 2), (2000, 0)], (0, 1)),
        ([(100, 2.4), (3000, 2.4)], None),
        ([(100, 2.5), (3000, 0)], (0, 1)),
        # The longest wait chooses first, and takes the closest, or of equals the longer wait.
        ([(1500, 1), (1500, 1), (1900, 9), (1800, 0)], (2, 3)),
        ([(1500, 9), (1500, 1), (1500, 2)], (0, 2)),
        # One with nobody near holds up no others.
        ([(2500, 1), (1500, 0), (1510, 0)], (1, 2)),
        # The front is ahead of any wait.
        ([(1500, 8), (1500, 9), (2500, 0, True)], (2, 1)),
    ],
)
def test_the_next_pair(queue, pair):
    assert chosen(*queue) == pair


def test_a_pair_that_is_kept_apart_leaves_the_rest_to_meet():
    pool = [(1500, 9), (1500, 8), (1900, 0)]
    assert chosen(*pool, apart=[(0, 1)]) == (0, 2)
    assert chosen(*pool, apart=[(0, 1), (0, 2)]) == (1, 2)
    assert chosen(*pool[:2], apart=[(0, 1)]) is None


def test_close_ratings_pair_first(db, clock):
    low, high, also_low, also_high = seekers(1200, 1800, 1250, 1790)
    pair_pool(COUNTS)
    assert tables() == [{low, also_low}, {high, also_high}]


def test_two_alone_are_paired_by_a_round_whatever_their_ratings(db, clock):
    both = seekers(400, 2900)
    pairing.pair_some()
    assert not tables()
    clock.jump(seconds=3)
    pairing.pair_some()
    assert tables() == [set(both)]


def test_a_round_goes_on_until_a_crowd_is_paired(db, monkeypatch):
    monkeypatch.setattr(pairing, "GAMES_AT_ONCE", 2)
    seekers(*[1500] * 7)
    assert [pairing.pair_some(), pairing.pair_some()] == [True, False]
    assert (len(tables()), len(Pools.read().free)) == (3, 1)


def test_a_player_who_is_off_the_ladder_gets_an_unrated_game(db):
    off, _ = seekers(1500, 1500)
    Exclusion.objects.create(player=off, cause=Exclusion.Cause.UNRANKED)
    assert [game.rated for game in pair_pool(COUNTS)] == [False]


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_apart_and_holds_up_nobody(db, clock, blocker):
    players = seekers(1500, 1500, 1550, 1560)
    Block.objects.create(player=players[blocker], blocked=players[1 - blocker])
    pair_pool(COUNTS)
    assert tables() == [{players[0], players[2]}, {players[1], players[3]}]


def test_a_player_suspended_while_waiting_is_passed_over_and_dropped(db, clock):
    suspended, *others = seekers(1500, 1500, 1500)
    suspend(suspended)
    clock.jump(seconds=3)
    pairing.pair_some()
    assert tables() == [set(others)]
    assert not Seek.objects.filter(player=suspended).exists()


def test_a_suspended_players_seek_is_refused_and_their_socket_is_told_why(ada):
    seek(ada)
    suspend(player := Player.objects.get())
    assert refused_seek(ada) == refused_seek(ada) == "suspended"
    assert not Seek.objects.exists()
    assert news_for([player.pk])[player.pk].code == "suspended"


def test_servers_that_pair_at_once_give_each_seeker_one_game(transactional_db):
    players = seekers(*[1500] * 12)
    together(*[lambda: pair_pool(COUNTS)] * 4)
    pair_pool(COUNTS)
    assert sorted(Seat.objects.values_list("player", flat=True)) == [p.pk for p in players]


def test_a_seeker_whom_the_job_is_pairing_is_told_of_the_game(transactional_db, monkeypatch):
    ada, ben = LocalPlayer(), LocalPlayer()
    seek(ada)
    has_entered, is_claimed = threading.Event(), threading.Event()

    def job():
        assert has_entered.wait(30)
        with transaction.atomic():
            pair_pool(COUNTS)
            is_claimed.set()
            time.sleep(0.3)

    def pair_just_after_the_job(pool, most):
        has_entered.set()
        assert is_claimed.wait(30)
        return pair_pool(pool, most)

    monkeypatch.setattr("ladder.api.pair_pool", pair_just_after_the_job)
    reply, _ = together(lambda: seek(ben), job)
    assert (reply["status"], reply.get("code")) == ("paired", Game.objects.get().code)


def test_first_requests_from_two_tabs_make_one_seek(transactional_db):
    player, paid = Player.objects.create(), []
    together(*[lambda: seeks.enter(player.pk, COUNTS, lambda: paid.append(1))] * 3)
    assert (Seek.objects.count(), paid) == (1, [1])


def test_a_cancel_that_races_with_pairing_tells_the_truth(transactional_db):
    for _ in range(8):
        one, other = Player.objects.create(), Player.objects.create()
        for player in (one, other):
            seeks.enter(player.pk, COUNTS)
        games, found = together(lambda: pair_pool(COUNTS), lambda p=one: seeks.cancel(p.pk))
        assert games == ([found.game] if found.game else [])
        seeks.cancel(other.pk)


def test_signing_in_or_leaving_during_a_pairing_leaves_no_game_with_one_player(transactional_db):
    for number in range(8):
        guest, player = Player.objects.create(), account(f"player{number}")
        for one in (guest, player):
            seeks.enter(one.pk, COUNTS)
        change = [lambda g=guest, p=player: merge(g.pk, p), lambda g=guest: delete_player(g)]
        together(lambda: pair_pool(COUNTS), change[number % 2])
        assert not Game.objects.exclude(status="cancelled").exists()
        seeks.cancel(player.pk)


def test_a_request_that_a_sign_in_overtook_is_told_to_try_again(db):
    guest_id = Player.objects.create().pk
    merge(guest_id, account("ada"))
    with pytest.raises(Refusal, match="unavailable"):
        seeks.enter(guest_id, COUNTS)
