"""The reminder to play the dailies. The clock starts at noon UTC on 1 March."""

import pytest

from accounts.models import Player
from tests.support.accounts import sign_in, sign_up
from tests.support.alerts import choose
from tests.support.dailies import begin, choose_language, lose, win, win_in
from tests.support.players import error_of

DUEL, COLOURS = "Today’s daily challenge is ready", "Today’s Daily Colours is ready"


def remind(player, at="09:00"):
    assert player.post("/api/reminder", {"on": True, "at": at}).json() == {"on": True, "at": at}


def test_a_guest_is_reminded_once_a_day_from_asking_until_switching_off(phones, ada):
    device = phones.of(ada)
    win(ada)
    assert phones.ring(days=1) == []
    remind(ada)
    assert phones.ring(hours=21, seconds=-1) == []
    assert phones.ring(seconds=1) == [DUEL]
    assert (device.received[0]["url"], device.received[0]["kind"]) == ("/daily", "daily")
    remind(ada)
    assert [phones.ring(hours=12) for _ in range(2)] == [[], [DUEL]]
    assert ada.post("/api/reminder", {"on": False}).json() == {"on": False, "at": "09:00"}
    assert phones.ring(days=1) == []


def test_nobody_is_reminded_who_has_played_today(phones, ada):
    phones.of(ada)
    win(ada), win(ada, begin(ada, rules="colours"))
    remind(ada, "13:00")
    assert phones.ring(hours=23) == []
    lose(ada)
    assert phones.ring(hours=2) == []
    assert phones.ring(days=1) == ["Today’s dailies are ready"]


def test_it_keeps_to_the_devices_time_and_names_what_is_left(phones, clock, ada):
    phones.of(ada, zone="America/New_York")
    clock.set("2027-03-14T02:00")  # The evening of the 13th there. The clocks go forward tonight.
    win(ada), win(ada, begin(ada, rules="colours", date="2027-03-13"))
    remind(ada)
    assert phones.ring(hours=11, seconds=-1) == []
    assert phones.ring(seconds=1) == [COLOURS]


@pytest.mark.parametrize(("at", "hours"), [("07:00", 20), ("23:00", 9.5)])
def test_it_moves_out_of_quiet_hours_and_stays_on_its_day(phones, ada, at, hours):
    phones.of(ada)
    remind(ada, at)
    choose(ada, daily="on", quiet=("22:00", "08:00"))
    assert phones.ring(hours=hours, seconds=-1) == []
    assert len(phones.ring(seconds=1)) == 1


def test_it_follows_a_guest_into_an_account_that_has_choices_of_its_own(phones, ada, ben):
    sign_up(ada, "Ada")
    choose(ada)
    phones.of(ben)
    remind(ben, "18:30")
    sign_in(ben, "Ada")
    assert len(phones.ring(hours=6.5)) == 1
    alerts = ada.get("/profile/export").json()["alerts"]
    assert (alerts["daily"], alerts["daily_at"]) == (True, "18:30:00")


@pytest.mark.parametrize("at", ["", "24:00", "9", "09:00+02:00", "soon"])
def test_a_time_that_is_none_is_refused(ada, at):
    assert error_of(ada.post("/api/reminder", {"on": True, "at": at})) == "bad_request"
    assert ada.get("/reminder.ics", data={"at": at}).status_code == 400
    assert not Player.objects.exists()


def test_the_calendars_event_repeats_from_tomorrow(clock, ada):
    lines = ada.get("/reminder.ics?at=7:05").text.split("\r\n")
    assert {"DTSTART:20270302T070500", "RRULE:FREQ=DAILY", "URL:http://testserver/"} < set(lines)
    assert (lines[0], lines[-2]) == ("BEGIN:VCALENDAR", "END:VCALENDAR")


def test_it_is_for_the_language_that_was_chosen_or_else_is_played(phones, ada):
    device = phones.of(ada)
    win_in("es", ada)
    remind(ada)
    assert phones.ring(hours=21) == [f"{DUEL} (Spanish)"]
    assert device.received[-1]["url"] == "/daily?language=es"
    choose_language(ada, "fr")
    assert phones.ring(days=1) == ["Today’s dailies are ready (French)"]
    assert device.received[-1]["url"] == "/?language=fr"
    assert phones.ring(hours=23) == []
    win_in("es", ada)
    assert phones.ring(hours=1) == []


def test_streaks_in_several_languages_share_one_warning(phones, clock, ada):
    device = phones.of(ada)
    choose_language(ada, "es")
    win(ada)
    clock.jump(days=1)
    win(ada), win_in("es", ada), win_in("fr", ada)
    clock.jump(days=1)
    win_in("fr", ada)
    choose(ada, streak="on")
    assert phones.ring(hours=9) == ["Your 2-day streak has 3 hours left"]
    assert device.received[0]["url"] == "/daily?language=en"
    assert device.received[0]["body"].endswith("You have yet to play in Spanish too.")


@pytest.mark.parametrize(("asked", "language"), [({}, "es"), ({"language": "en"}, "en")])
def test_the_calendars_event_names_its_language(ada, asked, language):
    choose_language(ada, "es")
    event = ada.get("/reminder.ics", data={"at": "09:00", **asked}).text
    assert f"URL:http://testserver/?language={language}\r\n" in event


def test_a_language_that_is_withdrawn_gives_way_to_the_sites_own(phones, settings, ada):
    device = phones.of(ada)
    choose_language(ada, "fr")
    win_in("fr", ada)
    choose(ada, streak="on")
    remind(ada)
    settings.WORD_LANGUAGES = ["es", "en"]
    assert phones.ring(hours=21) == ["Today’s dailies are ready"]
    assert device.received[-1]["url"] == "/"
    assert phones.ring(hours=12) == []
    assert "URL:http://testserver/\r\n" in ada.get("/reminder.ics?at=09:00").text
