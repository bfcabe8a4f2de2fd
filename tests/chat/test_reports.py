import pytest
from django.core.management import call_command

from chat.models import Decision, Message, Report
from games.models import Game
from tests.support.accounts import delete_profile, sign_up


def copied():
    return list(Report.objects.get().lines.values_list("text", flat=True))


def test_a_report_holds_the_last_20_and_outlives_everything(chatty, match, ada, ben, moderator):
    sign_up(ben, "Ben")
    for number in range(25):
        (ada, ben)[number % 2].say(match.code, f"line {number}")
    ada.do(match.code, "report", reason="Rude")
    expected = [f"line {number}" for number in range(5, 25)]
    assert copied() == expected

    ben.say(match.code, "later")
    delete_profile(ben)
    delete_profile(ada)
    assert (Game.objects.count(), Message.objects.count(), copied()) == (0, 0, expected)
    assert "Ben, reported by" in moderator.get(moderator.page()).text
    assert "has been deleted" in moderator.decide("mute").text
    assert moderator.decide("dismiss").status_code == 302


def test_an_older_line_that_is_pointed_at_is_copied_too_unmasked(chatty, match, ada, ben):
    ben.say(match.code, "sh1t")
    for number in range(21):
        ada.say(match.code, f"line {number}")
    ada.do(match.code, "report", reason="Swearing", message=Message.objects.earliest("pk").pk)
    assert copied() == ["sh1t"] + [f"line {number}" for number in range(1, 21)]


def test_only_the_opponents_line_in_this_room_can_be_pointed_at(match, ada, ben):
    ada.say(match.code, "mine")
    ben.say(ben.create()["code"], "elsewhere")
    for message in (*Message.objects.values_list("pk", flat=True), 10**18, -1):
        assert ada.refused(match.code, "report", reason="x", message=message) == "bad_request"
    assert ada.refused(match.code, "report", reason=" ") == "empty_text"


def test_ten_reports_an_hour_and_none_does_anything_by_itself(match, ada, ben):
    ada.view(match.code)  # So that her arrival is not taken for an effect of reporting.
    before = ben.view(match.code), ben.hears(match.code)
    for key in "aabcdefghij":
        ada.do(match.code, "report", reason="Rude", key=key)
    assert ada.refused(match.code, "report", reason="Rude") == "rate_limited"
    assert (Report.objects.count(), Decision.objects.count()) == (10, 0)
    assert (ben.view(match.code), ben.hears(match.code)) == before
    ben.say(match.code, "still here")


@pytest.mark.parametrize(
    ("decision", "days", "left"),
    [
        (None, 7, (1, 1)),
        (None, 9, (0, 1)),
        (None, 300, (0, 1)),
        ({"action": "dismiss"}, 179, (0, 1)),
        ({"action": "dismiss"}, 181, (0, 0)),
        ({"action": "mute", "hours": 720}, 181, (0, 1)),
        ({"action": "mute", "hours": 720}, 211, (0, 0)),
        ({"action": "mute", "hours": 0}, 300, (0, 1)),
        ({"action": "unrank"}, 300, (0, 1)),
    ],
)
def test_how_long_messages_and_evidence_are_kept(clock, match, moderator, decision, days, left):
    match.friend.say(match.code, "hello")
    match.host.do(match.code, "report", reason="Rude")
    if decision:
        moderator.decide(**decision)
    clock.jump(days=days)
    call_command("tidy")
    assert (Message.objects.count(), Report.objects.count()) == left
