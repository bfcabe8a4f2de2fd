"""What happens to a player while their timed game, slow game or challenge is open."""

import pytest
from django.core.cache import cache

from ladder.models import WalkOut
from tests.support.accounts import delete_profile, record, sign_in, sign_up
from tests.support.clocks import keep_time
from tests.support.moderators import moderator  # noqa: F401
from tests.support.players import Match
from tests.support.seeks import QuickMatch


def slow_game(one, other):
    return Match(one, other, days=1)


def inbox(player):
    return [(game["code"], game["status"]) for game in player.get("/api/inbox").json()["games"]]


@pytest.fixture(params=[QuickMatch, slow_game])
def duel(request, clock, ada, ben):
    return request.param(ada, ben)


def test_a_block_does_not_end_it(duel):
    duel.first.do(duel.code, "block")
    duel.first.guess(duel.code, "crane")
    duel.second.guess(duel.code, "crane")
    assert duel.first.view(duel.code)["your_turn"]
    assert not WalkOut.objects.exists()


def test_a_suspension_is_a_forfeit_and_no_walk_out(duel, moderator):  # noqa: F811
    duel.first.do(duel.code, "report", reason="Unkind")
    moderator.decide("suspend")
    assert inbox(duel.first) == inbox(duel.second) == [(duel.code, "finished")]
    assert duel.first.view(duel.code)["result"]["forfeit"] == "suspended"
    assert not WalkOut.objects.exists()


def test_a_deletion_is_a_win_that_no_deadline_undoes(duel, clock):
    delete_profile(duel.second)
    keep_time(clock, 1)
    clock.jump(days=1, hours=1)
    assert inbox(duel.first) == [(duel.code, "finished")]
    assert duel.first.view(duel.code)["result"]["forfeit"] == "left"
    assert record(duel.first) == (1, 0, 1, 1)


def test_a_slow_game_follows_a_guest_to_another_device_with_its_deadline(clock, ada, ben, eve):
    game = slow_game(ada, ben)
    deadline = game.first.view(game.code)["deadline_at"]
    sign_up(eve, "eve")
    keep_time(clock, 4)
    sign_in(game.first, "eve")
    assert inbox(eve) == [(game.code, "playing")]
    assert eve.view(game.code)["deadline_at"] == deadline
    assert game.second.view(game.code)["opponent"]["name"] == "eve"


def test_a_challenge_follows_a_guest_and_is_not_made_twice(ada, ben):
    sign_up(ben, "ben")
    code = ada.create(opponent="ben")["code"]
    sign_up(ada, "ada")
    assert ada.create(opponent="ben")["code"] == code
    assert ben.view(code)["opponent"]["name"] == "ada"


def test_a_challenge_outlasts_a_restart(clock, ada, ben):
    sign_up(ben, "ben")
    code = ada.create(opponent="ben", days=1)["code"]
    ada.lock(code, "plumb")
    keep_time(clock, 1)
    cache.clear()
    clock.jump(hours=2)
    keep_time(clock, 1)
    assert inbox(ben) == [(code, "choosing")]
    # The outage is not added to a turn that began after it.
    assert ben.lock(code, "clerk")["deadline_at"] == "2027-03-02T14:00:02Z"
