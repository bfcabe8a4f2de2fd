"""New opponent, and what becomes of a rematch with the old one."""

import pytest

from games.models import Game
from ladder import pairing, seeks
from ladder.models import Seek, WalkOut
from tests.support.accounts import sign_in, sign_up
from tests.support.groups import Club
from tests.support.players import LocalPlayer, Match, error_of
from tests.support.seeks import QuickMatch, cancel_seek, pair, refused_seek, seek
from tests.support.together import together


def played(one, other):
    game = QuickMatch(one, other)
    game.finish()
    return game.code


def test_two_who_want_someone_new_meet_again_only_if_both_agree(clock, ada, ben):
    code = played(ada, ben)
    for player in (ada, ben):
        seek(player, avoid=code)
    clock.jump(seconds=5)
    pairing.pair_some()
    reply = seek(ada)
    assert (reply["status"], reply["others"]) == ("waiting", 0)
    assert reply["just_met"] == {"name": ben.me()["name"], "avoided": True}
    assert seek(ada, avoid="")["just_met"] == {"name": ben.me()["name"], "avoided": False}
    assert seek(ben, avoid="")["code"] == seek(ada)["code"]


def test_someone_new_is_paired_at_once_and_the_wish_ends_with_the_seek(ada, ben, eve):
    code = played(ada, ben)
    seek(ada, avoid=code)
    assert seek(ben)["status"] == "waiting"
    new = seek(eve)["code"]
    assert seek(ada)["code"] == new
    assert "just_met" not in seek(ben)
    eve.do(new, "cancel")
    assert seek(ada)["code"] == seek(ben)["code"]


def test_the_old_opponent_is_still_passed_over_after_signing_in(ada, ben):
    sign_up(LocalPlayer(), "ben")
    seek(ada, avoid=played(ada, ben))
    sign_in(ben, "ben")
    assert seek(ben)["status"] == "waiting"
    assert seek(ada)["just_met"]["name"] == "ben"


def test_only_ones_own_game_with_a_stranger_can_name_an_opponent(ada, ben, eve):
    club = Club(eve, ben)
    by_nickname = club.do(eve, "challenge", member=club.id_of(ben))["code"]
    for code in (played(ada, ben), by_nickname, "nonsense" * 9, 5):
        assert refused_seek(eve, avoid=code) == "bad_request"


@pytest.mark.parametrize("blocker", [0, 1])
@pytest.mark.parametrize("avoids", [False, True])
def test_a_blocked_pair_each_see_just_what_they_would_alone(clock, ada, ben, blocker, avoids):
    code = played(ada, ben)
    wish = {"avoid": code} if avoids else {}
    (ada, ben)[blocker].do(code, "block")
    idle, alone = ada.get("/api/seek").json(), seek(ada, **wish)
    for rules in ("colours", "counts"):
        assert seek(ben, rules=rules, **wish)["others"] == 0
        assert seek(ada) == alone
    cancel_seek(ada)
    assert ada.get("/api/seek").json() == idle


@pytest.mark.parametrize("asker_leaves", [False, True])
def test_a_new_seek_calls_off_a_strangers_rematch_and_the_other_is_told(ada, ben, asker_leaves):
    rematch = ada.do(played(ada, ben), "rematch")["rematch"]["code"]
    ada.lock(rematch, "plumb")
    leaver, other = (ada, ben) if asker_leaves else (ben, ada)
    assert "busy" not in seek(leaver)
    view = other.view(rematch)
    assert (view["status"], view["opponent"]["called_off"]) == ("cancelled", "left")
    assert view["moved_on"]
    assert not WalkOut.objects.exists()


@pytest.mark.parametrize("by_socket", [False, True])
def test_a_stopped_seek_allows_a_rematch_until_it_goes_on(ada, ben, by_socket):
    code = played(ada, ben)
    seek(ben)
    ben.post("/api/seek/cancel?keep_place", {})
    rematch = ada.do(code, "rematch")["rematch"]["code"]
    if by_socket:
        seeks.keep_alive([Seek.objects.unpaired().get().player_id])
    else:
        seek(ben)
    view = ada.view(rematch)
    assert (view["status"], view["moved_on"]) == ("cancelled", True)


def test_a_decline_is_not_taken_for_moving_on(ada, ben):
    rematch = ada.do(played(ada, ben), "rematch")["rematch"]["code"]
    ben.do(rematch, "cancel")
    assert not ada.view(rematch)["moved_on"]


def test_a_friends_rematch_outlasts_a_seek(ada, ben):
    game = Match(ada, ben)
    game.finish()
    rematch = ada.do(game.code, "rematch")["rematch"]["code"]
    seek(ben)
    assert ada.view(rematch)["status"] == "choosing"


def test_a_stranger_who_has_moved_on_cannot_be_asked(ada, ben, eve):
    code = played(ada, ben)
    seek(ben)
    refusal = ada.attempt(code, "rematch")
    assert error_of(refusal) == "not_available"
    assert "has gone to find a new opponent" in refusal.json()["error"]["message"]
    new = pair(ben, eve)
    assert ada.refused(code, "rematch") == "not_available"
    ben.do(new, "cancel")
    assert ada.do(code, "rematch")["rematch_stage"] == "offered"


def test_an_offer_that_races_with_a_seek_is_never_left_waiting(transactional_db):
    for _ in range(6):
        one, other = LocalPlayer(), LocalPlayer()
        code = played(one, other)
        together(lambda p=one, c=code: p.attempt(c, "rematch"), lambda p=other: seek(p))
        assert not Game.objects.filter(status="choosing").exists()
        cancel_seek(other)
