"""A slow game that is left open for the next person."""

from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts.lifecycle import merge
from accounts.models import Player, User
from accounts.players import player_of
from chat.models import Block, Decision, Report
from games.lifecycle import tidy
from games.models import Game
from games.refusals import Refusal
from ladder import slow_seeks
from ladder.models import SlowSeek, WalkOut
from ladder.sockets import news_for
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.pages import text_of
from tests.support.seeks import QuickMatch, cancel_seek, pair, refused_seek, seek
from tests.support.together import together

OFFER = {"rules": "counts", "language": "en", "days": 3}


def look(player, query=""):
    return player.get(f"/api/seek{query}").json()


def inbox(player):
    return player.get("/api/inbox").json()


def states(player):
    return [game["state"] for game in inbox(player)["games"]]


def left_open(player):
    return [(one["rules"], one["days"]) for one in inbox(player).get("left_open", [])]


def played_out(one, other):
    code = pair(one, other, days=3)
    for player in (one, other):
        player.lock(code, "clerk")
    for player in sorted((one, other), key=lambda player: not player.view(code)["your_turn"]):
        player.guess(code, "clerk")
    return code


def test_one_is_left_and_taken_days_later_with_nobody_connected(clock, ada, ben):
    own = {"status": "waiting", **OFFER, "lapses_at": "2027-03-08T12:00:00Z"}
    company = {"others": 0, "others_elsewhere": {"colours": 0}, "playing": 0}
    assert seek(ada, days=3) == own | company | {"slow_seeks": [own], "waited": 0}
    clock.jump(days=2)
    assert (look(ada)["status"], left_open(ada)) == ("waiting", [("counts", 3)])
    assert "Withdraw" in text_of(ada.get("/"))

    reply = seek(ben, days=3)
    assert (reply["status"], reply["days"]) == ("paired", 3)
    assert look(ada) == seek(ada, days=3) == seek(ben, days=3) == reply
    ada_id = SlowSeek.objects.earliest("pk").player_id
    assert news_for([ada_id]) == {ada_id: reply}
    assert (states(ada), inbox(ada)["count"], left_open(ada)) == (["Choose your word"], 1, [])
    view = ada.view(reply["code"])
    assert (view["days"], view["clock"], view["begin_by"]) == (3, None, None)
    assert (view["equal_turns"], view["secrets"], view["rated"]) == (True, "common", False)
    assert ben.refused(reply["code"], "chat", text="Where do you live?") == "phrases_only"

    ben.lock(reply["code"], "clerk")
    clock.run(days=2, hours=23)
    assert ada.lock(reply["code"], "plumb")["status"] == "playing"
    assert look(ada)["code"] == reply["code"]
    # With her word chosen she can leave another, and nobody is playing live.
    assert (seek(ada, days=3)["status"], look(ada)["playing"]) == ("waiting", 0)


def test_it_is_rated_between_two_accounts(ada, ben):
    sign_up(ada, "ada"), sign_up(ben, "ben")
    assert ada.view(pair(ada, ben, days=7, rules="colours"))["rated"]


@pytest.mark.parametrize(
    "body", [{"days": 0}, {"days": 2}, {"days": "3"}, {"days": True}, {"take_only": True}]
)
def test_a_bad_option_is_named_and_changes_nothing(ada, body):
    response = ada.post("/api/seek", body)
    assert response.status_code == 400
    assert next(iter(body)) in response.json()["error"]["message"]
    assert not Player.objects.exists()


def test_bad_days_in_an_address_or_a_form_are_refused(ada):
    replies = [ada.get(f"{path}?days=x") for path in ("/api/seek", "/quick")]
    replies += [ada.post("/api/seek/cancel?days=2", {}), ada.submit("/quick", {"days": "2"})]
    assert [reply.status_code for reply in replies] == [400] * 4


def test_a_live_seeker_is_offered_it_and_their_search_is_left_alone(ada, ben, eve):
    seek(ada, days=3)
    assert "slow_offers" not in seek(ada, rules="colours")
    assert look(eve)["slow_offers"] == [OFFER]
    reply = seek(ben)
    assert (reply["status"], reply["others"], reply["slow_offers"]) == ("waiting", 0, [OFFER])
    code = seek(ben, **OFFER, take_only=True)["code"]
    assert seek(ben, **OFFER, take_only=True)["code"] == code
    assert (look(ben)["status"], look(ada)["slow_seeks"][0]["code"]) == ("waiting", code)
    assert refused_seek(eve, **OFFER, take_only=True) == "not_available"
    assert left_open(eve) == []
    assert seek(eve)["code"] == seek(ben)["code"] != code


def test_a_player_has_one_in_each_pool_and_three_in_all(settings, ada, ben):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "4/hour"}
    for days in (3, 3, 1, 3, 7, 7):
        assert seek(ada, days=days)["status"] == "waiting"
    assert refused_seek(ada, days=3, rules="colours") == "not_available"
    assert seek(ben, days=3, rules="colours")["others_elsewhere"] == {"counts": 1}
    assert seek(ada, days=3, rules="colours")["status"] == "paired"
    assert left_open(ada) == [("counts", 3), ("counts", 1), ("counts", 7)]
    assert (look(ada, "?days=7")["days"], look(ben, "?days=7")["status"]) == (7, "idle")
    ada.post("/api/seek/cancel?days=1", {})
    assert refused_seek(ada, days=1) == "rate_limited"


def test_cancelling_ends_the_live_seek_first_and_can_name_one(ada, ben):
    seek(ada, days=1), seek(ada, days=3), seek(ada, days=7), seek(ada)
    assert ada.post("/api/seek/cancel?days=1", {}).json() == {"status": "cancelled"}
    assert look(ben)["others"] == 1
    assert cancel_seek(ada) == {"status": "cancelled"}
    for query in ("live", "keep_place", "days=3&rules=colours"):
        assert ada.post(f"/api/seek/cancel?{query}", {}).json() == {"status": "idle"}
    assert left_open(ada) == [("counts", 3), ("counts", 7)]
    code = seek(ben, days=7)["code"]
    assert (cancel_seek(ada)["code"], left_open(ada)) == (code, [])


def test_it_lapses_by_itself_and_a_repeat_does_not_prolong_it(clock, ada, ben):
    seek(ada, days=3)
    clock.jump(days=6)
    seek(ada, days=3)
    clock.jump(days=1)
    assert (look(ada)["status"], left_open(ada)) == ("idle", [])
    assert "slow_offers" not in look(ben)
    assert seek(ben, days=3)["status"] == "waiting"


def test_staying_away_or_calling_it_off_costs_nothing_and_is_told(clock, ada, ben):
    code = pair(ada, ben, days=3)
    ben.lock(code, "clerk")
    clock.run(days=3, minutes=1)
    assert look(ada)["status"] == "idle"
    assert states(ada) == states(ben) == ["Game expired"]
    assert ada.view(code)["result"]["winner"] is None
    ben.do(pair(ada, ben, days=3), "cancel")
    assert states(ada) == ["Called off"]
    assert not WalkOut.objects.exists()


def block(one, other):
    return Block.objects.create(player=one, blocked=other)


def suspend(player, other):
    report = Report.objects.create(reported=player, words=[])
    return Decision.objects.create(report=report, player=player, action=Decision.Action.SUSPEND)


def earn_a_wait(player, other):
    WalkOut.objects.create(player=player, at=timezone.now())
    return WalkOut.objects.create(player=player, at=timezone.now())


@pytest.mark.parametrize(
    "bar", [block, lambda owner, other: block(other, owner), suspend, earn_a_wait]
)
def test_a_later_bar_holds_it_back_until_it_is_lifted(clock, ada, ben, bar):
    seek(ada, days=3), seek(ben)
    barrier = bar(*Player.objects.order_by("pk"))
    assert "slow_offers" not in look(ben)
    assert seek(ben, days=3)["status"] == "waiting"
    slow_seeks.pair_left_over()
    assert not Game.objects.exists()
    type(barrier).objects.filter(pk=barrier.pk).delete()
    slow_seeks.pair_left_over()
    assert look(ada)["code"] == Game.objects.get().code


@pytest.mark.parametrize(("bar", "code"), [(suspend, "suspended"), (earn_a_wait, "must_wait")])
def test_whoever_may_not_seek_can_neither_take_nor_leave_one(clock, ada, ben, bar, code):
    seek(ada, days=3), seek(ben)
    bar(Player.objects.latest("pk"), None)
    assert refused_seek(ben, days=3) == refused_seek(ben, days=1) == code


def test_a_blocked_pair_holds_up_nobody_and_the_oldest_goes_first(clock, ada, ben, eve):
    seek(ada, days=3), seek(ben)
    block(*Player.objects.all())
    clock.jump(minutes=1)
    seek(ben, days=3)
    assert seek(eve, days=3)["code"] == look(ada)["code"]
    assert left_open(ben) == [("counts", 3)]


def test_a_new_opponent_is_not_the_last_one(ada, ben, eve):
    code = played_out(ada, ben)
    assert 'name="days" value="3"' in ada.get(f"/g/{code}").text
    seek(ben, days=3)
    assert "slow_offers" not in seek(ada, avoid=code)
    assert seek(ada, days=3)["status"] == seek(ben, days=3)["status"] == "waiting"
    assert seek(eve, days=3)["status"] == "paired"


def test_a_slow_rematch_and_a_live_search_go_on_side_by_side(ada, ben):
    code = played_out(ada, ben)
    seek(ben)
    rematch = ada.do(code, "rematch")["rematch"]["code"]
    seek(ada, rules="colours")
    view = ben.view(rematch)
    assert (view["status"], view["days"], view["strangers"]) == ("choosing", 3, True)


def test_one_can_be_taken_from_someone_who_is_in_a_live_match(ada, ben, eve):
    seek(ada, days=3)
    live = QuickMatch(ada, ben).code
    assert seek(eve, days=3)["code"] == look(ada, "?days=3")["code"] != live == look(ada)["code"]


def test_signing_in_leaves_one_in_each_pool_three_in_all_and_none_to_oneself(clock, ada, ben):
    sign_up(ada, "ada")
    seek(ada, days=1), seek(ada, days=7), seek(ada, days=3), seek(ben)
    block(*Player.objects.all())
    for pool in (OFFER, {"rules": "colours", "days": 3}):
        clock.jump(minutes=1)
        seek(ben, **pool)
    sign_in(ben, "ada")
    slow_seeks.pair_left_over()
    assert left_open(ada) == [("counts", 7), ("counts", 3), ("colours", 3)]
    assert "slow_offers" not in look(ben)
    assert not Game.objects.exists()


def test_it_goes_with_a_deleted_profile_and_is_not_offered_for_a_closed_account(ada, ben, eve):
    sign_up(ben, "ben")
    seek(ada, days=3), seek(ben, days=1)
    delete_profile(ada)
    User.objects.update(is_active=False)
    assert "slow_offers" not in look(eve)


def test_they_are_in_the_download_until_they_are_tidied(clock, ada, ben):
    def downloaded():
        tidy()
        seeks = ada.get("/profile/export").json()["quick_match"]["slow_seeks"]
        return [(one["days"], one["code"]) for one in seeks]

    seek(ada, days=1), seek(ada, days=7)
    clock.jump(days=6)
    code = seek(ben, days=7)["code"]
    assert downloaded() == [(1, None), (7, code)]
    clock.jump(days=2)
    assert downloaded() == [(7, code)]
    clock.jump(days=7)
    assert downloaded() == []


def entering(player, **options):
    def enter():
        try:
            wanted = SlowSeek(player_id=player.pk, **OFFER)
            return slow_seeks.enter(wanted, lambda: None, **options).game
        except Refusal as refusal:
            return refusal.code

    return enter


def guests(count):
    return [Player.objects.create() for _ in range(count)]


def test_of_those_who_take_it_at_once_one_gets_it(transactional_db):
    owner, *takers = guests(5)
    entering(owner)()
    answers = together(*(entering(taker, take_only=True) for taker in takers))
    assert (answers.count(Game.objects.get()), answers.count("not_available")) == (1, 3)


def test_two_who_leave_one_at_once_from_two_tabs_each_get_one_game(transactional_db):
    for made in range(1, 5):
        together(*map(entering, guests(2) * 2))
        assert (Game.objects.count(), SlowSeek.objects.count()) == (made, 2 * made)


def test_a_withdrawal_that_races_with_taking_tells_the_truth(transactional_db):
    for _ in range(8):
        owner, taker = guests(2)
        entering(owner)()
        take = entering(taker, take_only=True)
        answer, found = together(take, lambda one=owner: slow_seeks.withdraw(one.pk))
        assert answer == (found.game or "not_available")


def test_signing_in_while_taking_ones_own_leaves_no_game_with_one_player(transactional_db):
    for number in range(4):
        [guest], player = guests(1), player_of(User.objects.create(username=f"player{number}"))
        entering(player)()
        together(entering(guest), lambda one=guest, other=player: merge(one.pk, other))
        assert not Game.objects.exclude(status="cancelled").exists()
        slow_seeks.withdraw(player.pk)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("ending", "is_open"),
    [
        ("taker cancels", True),
        ("taker idles", True),
        ("leaver cancels", False),
        ("both idle", False),
    ],
)
def test_a_game_is_open_again_if_its_taker_backs_out(clock, ada, ben, eve, ending, is_open):
    seek(ada, days=3)
    code = seek(ben, days=3)["code"]
    if ending == "taker idles":
        ada.lock(code, "plumb")
    if ending.endswith("cancels"):
        (ben if ending.startswith("taker") else ada).do(code, "cancel")
    else:
        clock.jump(days=3, minutes=1)
        tidy()
    assert "slow_offers" not in look(ben) | look(ada)
    assert seek(eve, days=3)["status"] == ("paired" if is_open else "waiting")


@pytest.mark.django_db(transaction=True)
def test_a_stored_cancel_is_answered_even_if_the_game_cannot_be_opened_again(ada, ben, monkeypatch):
    seek(ada, days=3)
    code = seek(ben, days=3)["code"]
    monkeypatch.setattr(slow_seeks, "lock_player", Mock(side_effect=OperationalError))
    assert ben.do(code, "cancel")["status"] == "cancelled"
