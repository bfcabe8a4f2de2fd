"""WORDGAME_CHAT, changed while a game is under way."""

import pytest

from chat.models import CopiedLine
from chat.phrases import PHRASES
from games.models import Game

CHAT_COMMANDS = {"chat", "mute", "chat_off", "free_text"}


@pytest.fixture
def code(match, ada, ben):
    """Two strangers who have agreed to type freely, and have."""
    Game.objects.update(strangers=True)
    for player in (ada, ben):
        player.do(match.code, "free_text")
    ada.say(match.code, "Where do you live?")
    ada.say(match.code, "Good luck!")
    return match.code


def chat(player, code, since=""):
    return player.get(f"/api/games/{code}/messages?since={since}").json()


@pytest.mark.parametrize("strangers", [True, False])
def test_phrases_are_all_that_passes_whatever_was_agreed(settings, code, ada, ben, strangers):
    Game.objects.update(strangers=strangers)
    settings.CHAT = "phrases"
    for kind, fields in ("chat", {"text": "hi"}), ("free_text", {}):
        error = ada.attempt(code, kind, **fields).json()["error"]
        assert error["code"] == "phrases_only"
        assert "agree" not in error["message"].lower()
    view = ben.say(code, "Nice one")
    assert view["phrases_only"]
    assert CHAT_COMMANDS - set(view["can"]) == {"free_text"}
    assert ada.hears(code) == ben.hears(code) == ["Good luck!", "Nice one"]
    assert (chat(ben, code)["phrases"], "free_text" in chat(ben, code)) == (list(PHRASES), False)


def test_with_chat_off_only_blocking_and_reporting_are_left(settings, code, ada, ben):
    settings.CHAT = "off"
    view = ben.view(code)
    assert not view["traits"]["chat"]
    assert not CHAT_COMMANDS & set(view["can"])
    assert {"block", "report"} <= set(view["can"])
    assert {ben.refused(code, kind, text="Nice one") for kind in CHAT_COMMANDS} == {"chat_off"}
    assert ada.hears(code) == ben.hears(code) == []
    ben.do(code, "block")
    profile = ben.get("/profile").text
    assert "Unblock" in profile
    assert f"/report/{code}" in profile
    assert "Chat is" not in profile


@pytest.mark.parametrize(("level", "left"), [("phrases", ["Good luck!"]), ("off", [])])
def test_typed_lines_are_withdrawn_but_kept_as_evidence(settings, code, ada, ben, level, left):
    held = chat(ben, code)["cursor"]
    settings.CHAT = level
    whole = chat(ben, code, held)
    assert "since" not in whole
    assert [line["text"] for line in whole["messages"]] == left
    assert chat(ben, code, whole["cursor"])["since"] == whole["cursor"]
    listed = ben.get(f"/api/games/{code}/reportable").json()["lines"]
    assert [line["text"] for line in listed] == left

    ben.do(code, "report", reason="They asked where I live")
    assert CopiedLine.objects.filter(text="Where do you live?").exists()
    assert "Where do you live?" in ada.get("/profile/export").text

    settings.CHAT = "on"
    assert len(chat(ben, code, whole["cursor"])["messages"]) == 2
    ada.say(code, "The agreement was kept")


def test_a_players_own_switch_outlasts_the_sites(settings, code, ada, ben):
    ben.do(code, "chat_off")
    settings.CHAT = "off"
    assert ben.refused(code, "chat_off", on=False) == "chat_off"
    settings.CHAT = "on"
    assert (chat(ada, code)["off"], chat(ben, code)["off"]) == (False, True)
