"""Reporting and blocking from a muted room, an expired one, or a profile."""

import pytest

from accounts.models import Player
from chat.models import Block, Report
from games.models import Seat
from tests.support.accounts import sign_up
from tests.support.players import Match, error_of


def reportable(player, code):
    return player.get(f"/api/games/{code}/reportable")


@pytest.mark.parametrize("defence", ["mute", "chat_off", "block"])
def test_a_line_that_was_not_heard_can_be_pointed_at(match, ada, ben, eve, defence):
    ada.say(match.code, "mine")
    ada.do(match.code, defence)
    ben.say(match.code, "you sh1t")
    (line,) = reportable(ada, match.code).json()["lines"]
    assert line["text"] == "you ****"
    ada.do(match.code, "report", reason="Rude", message=line["id"])
    assert Report.objects.get().lines.get(pointed_at=True).text == "you sh1t"
    assert error_of(reportable(eve, match.code)) == "room_full"


def test_reporting_and_blocking_last_as_long_as_the_lines(clock, ada, ben):
    code = Match(ada, ben).code
    ben.say(code, "you smell")
    clock.jump(days=7, hours=23)
    assert set(ada.view(code)["can"]) == {"report", "block"}
    assert f"/report/{code}" in ada.get("/profile").text
    assert ada.get(f"/report/{code}").url == f"/g/{code}#report"
    (line,) = reportable(ada, code).json()["lines"]
    ada.do(code, "report", reason="Rude", message=line["id"])
    ada.do(code, "block")
    assert Report.objects.get().lines.get().text == "you smell"
    assert reportable(ada, code).json()["blocked"]
    assert ada.refused(code, "mute") == ada.refused(code, "chat_off") == "expired"

    clock.jump(hours=1)
    assert ada.view(code)["can"] == []
    assert "/report/" not in ada.get("/profile").text
    assert ada.get(f"/report/{code}").status_code == 410
    assert ada.refused(code, "report", reason="Rude") == ada.refused(code, "block") == "expired"
    assert error_of(reportable(ada, code)) == "expired"


def test_a_block_from_a_profile_does_not_show_whose_a_nickname_is(match, ada, ben):
    sign_up(ben, "Ben")
    Seat.objects.update(known_as="Zed")
    his = {"block": Player.objects.get(user__username="Ben").pk}
    assert ada.submit("/profile/chat", his).status_code == 409
    Match(ada, ben)
    ada.submit("/profile/chat", his)
    assert Block.objects.get().name == "Ben"


def test_an_opponents_profile_offers_both_and_a_strangers_neither(match, ada, ben, eve):
    sign_up(ben, "Ben")
    eve.create()
    his = Player.objects.get(user__username="Ben").pk
    page = ada.get("/u/Ben").text
    assert f"/report/{match.code}" in page
    assert f'name="block" value="{his}"' in page
    for other in (eve, ben):
        assert "Report or block" not in other.get("/u/Ben").text
        assert other.submit("/profile/chat", {"block": his}).status_code == 409

    assert ada.submit("/profile/chat", {"block": his, "next": "/u/Ben"}).url == "/u/Ben"
    assert Block.objects.get().blocked_id == his
    assert "You have blocked Ben" in ada.get("/u/Ben").text
    away = ada.submit("/profile/chat", {"unblock": his, "next": "//elsewhere.example"})
    assert (away.url, Block.objects.count()) == ("/profile#chat", 0)
