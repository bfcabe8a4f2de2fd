"""Quick phrases among strangers, and agreeing to type freely."""

import json

import pytest
from django.core.management import call_command

from chat.models import Consent, Message
from games.models import Game
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.players import LocalPlayer, Match
from tests.support.seeks import pair

CLOSED = {"open": False, "agreed": False, "offer": None}
WAITING = {"open": False, "agreed": True, "offer": None}
OPEN = {"open": True, "agreed": True, "offer": None}


@pytest.fixture
def code(match):
    Game.objects.update(strangers=True)
    return match.code


def chat(player, code):
    return player.get(f"/api/games/{code}/messages?since=").json() | {"as_of": None}


def free_text(player, code):
    return chat(player, code)["free_text"]


def agree(code, *players):
    for player in players:
        player.do(code, "free_text")


def play_again(code, ada, ben):
    ada.do(code, "leave")
    again = ada.do(code, "rematch")["rematch"]["code"]
    ada.lock(again, "plumb")
    ben.lock(again, "clerk")
    return again


def test_only_the_listed_phrases_pass_until_both_agree(chatty, code, ada, ben):
    phrases = chat(ada, code)["phrases"]
    for phrase in phrases:
        ada.say(code, f" {phrase}\n")
        assert f">{phrase}</button>" in ada.get(f"/g/{code}").text
    error = ada.attempt(code, "chat", text=f"{phrases[0]} And more").json()["error"]
    assert error["code"] == "phrases_only"
    assert all(part in error["message"] for part in ("Agree first", *phrases))

    agree(code, ada)
    assert "has not agreed" in ada.attempt(code, "chat", text="hi").json()["error"]["message"]
    assert ben.refused(code, "chat", text="hi") == "phrases_only"
    assert (free_text(ada, code), bool(free_text(ben, code)["offer"])) == (WAITING, True)
    agree(code, ben)
    ben.say(code, "hi")
    assert free_text(ada, code) == free_text(ben.second_tab(), code) == OPEN
    assert ada.hears(code) == [*phrases, "hi"]


@pytest.mark.parametrize("who", ["host", "friend"])
def test_either_can_take_it_back_and_a_stored_line_can_still_be_retried(match, code, ada, ben, who):
    agree(code, ada, ben)
    ada.do(code, "chat", text="hi", key="k")
    getattr(match, who).do(code, "free_text", on=False)
    assert {p.refused(code, "chat", text="more") for p in (ada, ben)} == {"phrases_only"}
    ada.do(code, "chat", text="hi", key="k")
    assert Message.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_repeat_changes_nothing_and_an_offer_is_made_only_once(code, ada, ben):
    cursors = [chat(ben, code)["cursor"]]
    agree(code, ada)
    both = chat(ada, code), chat(ben, code)
    agree(code, ada)
    assert (chat(ada, code), chat(ben, code)) == both
    ada.do(code, "free_text", on=False)
    withdrawn = chat(ben, code)
    assert len({*cursors, both[1]["cursor"], withdrawn["cursor"]}) == 3
    for on in (True, False, True):
        ada.do(code, "free_text", on=on)
        assert chat(ben, code) == withdrawn
    assert withdrawn["free_text"] == CLOSED
    agree(code, ben)
    assert free_text(ada, code) == OPEN


def test_each_player_has_an_offer_of_their_own(code, ada, ben):
    agree(code, ada)
    for player in (ben, ada):
        player.do(code, "free_text", on=False)
    agree(code, ben)
    assert free_text(ada, code)["offer"]
    ada.do(code, "free_text", on=False)
    agree(code, ben)
    assert free_text(ada, code) == CLOSED


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("command", "on"), [("mute", True), ("block", True), ("free_text", False)])
def test_a_mute_a_block_and_a_no_all_look_like_no_answer(code, ada, ben, command, on):
    agree(code, ada)
    before = chat(ada, code)
    ben.do(code, command, on=on)
    assert chat(ada, code) == before
    assert (free_text(ada, code), free_text(ben, code)) == (WAITING, CLOSED)
    agree(code, ben)
    ada.say(code, "hi")
    assert free_text(ada, code) == OPEN


@pytest.mark.django_db(transaction=True)
def test_an_agreement_holds_through_rematches_and_not_in_a_new_match(code, ada, ben):
    agree(code, ada)
    second = play_again(code, ada, ben)
    assert free_text(ben, second)["offer"] == free_text(ben, code)["offer"]
    agree(second, ben)
    third = play_again(second, ada, ben)
    ada.say(third, "hi")

    met_again = Match(ada, ben).code
    Game.objects.update(strangers=True)
    assert free_text(ada, met_again) == CLOSED

    held = chat(ada, third)["cursor"]
    ben.do(code, "free_text", on=False)
    assert chat(ada, third)["cursor"] != held
    assert ada.refused(third, "chat", text="hi") == "phrases_only"


def test_someone_who_may_not_speak_can_only_say_no(code, ada, ben, moderator):
    ada.do(code, "report", reason="Rude")
    moderator.decide("mute")
    ada.do(code, "chat_off")
    assert [p.refused(code, "free_text") for p in (ada, ben)] == ["chat_off", "muted"]
    for player in (ada, ben):
        player.do(code, "free_text", on=False)


def test_a_block_before_the_game_is_the_blockers_own_cancel(ada, ben):
    code = pair(ada, ben)
    assert free_text(ben, code) == CLOSED
    ada.do(code, "block")
    view = ben.view(code)
    assert (view["you"]["called_off"], view["opponent"]["called_off"]) == (None, "left")


def test_friends_have_nothing_to_agree_to(match, ada):
    assert "free_text" not in ada.view(match.code)["can"]
    assert ada.refused(match.code, "free_text") == "not_available"
    assert "free-text" not in ada.get(f"/g/{match.code}").text


def test_an_answer_follows_a_guest_is_downloaded_and_is_deleted(clock, code, ada, ben):
    sign_up(LocalPlayer(), "Ada")
    agree(code, ada, ben)
    sign_in(ada, "Ada")
    ada.say(code, "still open")
    exported = json.loads(ada.get("/profile/export").getvalue())["chat"]["free_text"]
    assert exported == [{"room": code, "agrees": True}]
    delete_profile(ben)
    assert (Consent.objects.count(), ada.refused(code, "free_text")) == (1, "not_available")
    clock.jump(days=9)
    call_command("tidy")
    assert not Consent.objects.exists()


def test_an_agreement_outlasts_the_first_games_chat_while_a_rematch_has_its_own(clock, ada, ben):
    code = Match(ada, ben, days=7).code
    Game.objects.update(strangers=True)
    agree(code, ada, ben)
    again = play_again(code, ada, ben)
    for player in (ada, ben) if ada.view(again)["your_turn"] else (ben, ada):
        clock.jump(days=5)
        player.guess(again, "crane")
    call_command("tidy")
    assert free_text(ada, again) == OPEN
    ada.do(again, "leave")
    clock.jump(days=9)
    call_command("tidy")
    assert not Consent.objects.exists()


def test_a_socket_is_held_to_the_phrases_and_told_of_each_change(server, remote_match):
    host, friend, code = remote_match.host, remote_match.friend, remote_match.code
    server.shell(f"Game.objects.filter(code='{code}').update(strangers=True)")
    with host.socket(code) as socket:
        assert socket.until("chat")["free_text"] == CLOSED
        assert socket.ask("chat", text="hi")["error"]["code"] == "phrases_only"
        agree(code, friend)
        assert socket.until("chat")["free_text"]["offer"]
        socket.send("free_text")
        assert socket.until("chat")["free_text"] == OPEN
        assert "error" not in socket.ask("chat", text="hi")
    with host.socket(code) as again:
        assert again.until("chat")["free_text"] == OPEN
