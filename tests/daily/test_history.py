from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.history import History, Played
from daily.models import Challenge
from daily.series import DUEL
from tests.support.accounts import record
from tests.support.dailies import MISSES, begin, lose, standing, win


@given(st.lists(st.booleans(), min_size=1, max_size=60))
def test_streaks_agree_with_a_plain_model(played):
    start = date(2028, 2, 1)  # Runs over a leap day.
    completed = {start + timedelta(days=n) for n, done in enumerate(played) if done}
    marks = "".join("x" if done else " " for done in played)
    today = start + timedelta(days=len(played) - 1)
    now = datetime.combine(today, time(12), UTC)
    days = {
        day: Played(day, True, None, None, "", now, now, "solved", 1, True) for day in completed
    }
    history = History(DUEL, DUEL.url, days, today, now)
    assert history.streak == len(marks.removesuffix(" ").split(" ")[-1])
    assert history.best == max(map(len, marks.split(" ")))


def test_begun_before_midnight_and_finished_after(clock, ada):
    clock.set("2027-03-01 23:58")
    first = begin(ada)
    clock.set("2027-03-02 00:03")
    assert "Finish it now" in ada.get("/").text
    view = win(ada, first)
    assert (view["daily"]["date"], view["daily"]["completed"]) == ("2027-03-01", True)
    assert (Challenge.objects.count(), standing(ada)[0]) == (1, 1)
    second = begin(ada)
    assert (second["daily"]["date"], second["you"]["guesses"]) == ("2027-03-02", [])
    assert win(ada, second)["daily"]["streak"] == 2


@pytest.mark.parametrize(("finished", "streak"), [("01:00:00", 1), ("01:00:01", 0)])
def test_the_grace_ends_at_one(clock, ada, finished, streak):
    view = begin(ada)
    clock.set(f"2027-03-02 {finished}")
    assert win(ada, view)["daily"]["streak"] == streak


def test_the_grace_hour_shows_the_streak_at_stake(clock, ada):
    win(ada)
    clock.set("2027-03-02 23:58")
    begin(ada)
    clock.set("2027-03-03 00:03")
    page = ada.get("/daily/2027-03-02").text
    assert ("keeps your 1-day streak" in page, "From the archive" in page) == (True, False)


def test_a_page_left_open_overnight_starts_the_new_day(clock, ada):
    assert 'name="date"' not in ada.get("/daily").text
    clock.jump(days=1)
    code = ada.submit("/daily/play", {}).url.rpartition("/")[2]
    assert ada.view(code)["daily"]["date"] == "2027-03-02"


def test_three_days_at_the_edges(clock, ada):
    for moment in ("2027-03-01 00:01", "2027-03-02 23:59", "2027-03-03 00:01"):
        clock.set(moment)
        view = win(ada)
    assert (standing(ada), view["daily"]["new_badges"]) == ((3, [3], 3), ["Spark"])
    clock.jump(days=1)
    assert win(ada)["daily"]["new_badges"] == []


def test_an_unfinished_day_breaks_the_streak_and_badges_stay(clock, ada):
    for _ in range(3):
        win(ada)
        clock.jump(days=1)
    ada.guess(begin(ada)["code"], MISSES[0])
    assert standing(ada) == (3, [3], 3)
    clock.jump(days=2)
    assert standing(ada) == (0, [3], 3)


@pytest.mark.parametrize(
    "moments",
    [("2027-03-13 23:30", "2027-03-14 23:30"), ("2027-10-30 00:30", "2027-10-31 23:30")],
)
def test_both_sides_of_a_daylight_saving_change(clock, ada, settings, moments):
    settings.TIME_ZONE = "America/New_York" if "-03-" in moments[0] else "Europe/London"
    for moment in moments:
        clock.set(moment)
        win(ada)
    assert (Challenge.objects.count(), standing(ada)[0]) == (2, 2)


def test_35_days_pay_54_karma_and_a_new_streak_pays_nothing(clock, ada):
    for day in range(35):
        (lose if day % 5 == 0 else win)(ada)
        clock.jump(days=1)
    assert standing(ada) == (35, [3, 7, 14, 30], 54)
    clock.jump(days=1)
    for _ in range(7):
        clock.jump(days=1)
        win(ada)
    assert standing(ada) == (7, [3, 7, 14, 30], 54)
    assert (ada.me()["best_streak"], record(ada)[:3]) == (35, (0, 0, 0))


def test_giving_up_does_not_complete_the_day_and_there_is_no_second_attempt(clock, ada):
    code = begin(ada)["code"]
    assert ada.do(code, "leave")["daily"]["completed"] is False
    assert (begin(ada)["code"], standing(ada)[0]) == (code, 0)
    assert ada.refused(code, "rematch") == "not_available"


def test_the_archive_never_counts_even_within_the_grace_hour(clock, ada):
    clock.set("2027-03-02 00:10")
    view = win(ada, begin(ada, date="2027-03-01"))
    assert (view["result"]["winner"], view["daily"]["counts_until"]) == ("you", None)
    assert standing(ada)[0] == 0
