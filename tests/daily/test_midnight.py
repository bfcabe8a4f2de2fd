"""The turn of the day, which is one rule for both dailies."""

import re

import pytest

from tests.support.dailies import MISSES, lose, win
from tests.support.pages import text_of, unfurled

LOS_ANGELES, AUCKLAND = "-480", "780"
both = pytest.mark.parametrize("page", ["daily", "colours"])


def press(player, page, form=None):
    url = player.submit(f"/{page}/play", form or {}).url
    return player.view(url[3:11])


def form_of(html, label):
    """What the button with this label would send."""
    forms = re.findall(r"(?s)<form.*?</form>", html)
    (form,) = (form for form in forms if f">{label}" in form)
    return dict(re.findall(r'name="(date)" value="([^"]+)"', form))


def win_days(clock, player, page, count):
    views = []
    for _ in range(count):
        views.append(win(player, press(player, page)))
        clock.jump(days=1)
    return views


def streaks_shown(player, page, code):
    """Every figure that is given for one daily's streak."""
    shown = set()
    for path in (f"/{page}", "/profile"):
        # A record leaves out a streak of 0.
        record = re.search(r"<dt>Streak</dt><dd>(\d+)", player.get(path).text)
        shown.add(int(record[1]) if record else 0)
    card = re.search(r"Your streak is (\d+)", text_of(player.get("/")))
    shown |= {int(card[1]) if card else 0, player.view(code)["daily"]["streak"]}
    return shown | ({player.me()["streak"]} if page == "daily" else set())


@both
def test_carry_on_opens_the_board_that_it_named(clock, ada, page):
    clock.set("2027-03-01 23:59:45")
    code = ada.guess(press(ada, page)["code"], MISSES[0])["code"]
    forms = [form_of(ada.get(path).text, "Carry on") for path in ("/", f"/{page}")]
    clock.jump(seconds=30)
    forms += [form_of(ada.get(path).text, "Carry on") for path in ("/", f"/{page}")]
    assert [press(ada, page, form)["code"] for form in forms] == [code] * 4


@both
def test_carry_on_names_a_day_that_is_not_today(clock, ada, page):
    def buttons():
        said = text_of(ada.get("/")) + text_of(ada.get(f"/{page}"))
        return re.findall(r"Carry on (?:with )?(No\. \d+)?", said)

    press(ada, page)
    assert buttons() == ["", ""]
    clock.set("2027-03-02 00:10")
    assert buttons() == ["No. 425", "No. 425"]


@both
@pytest.mark.parametrize("finishes", [True, False])
def test_the_streak_stands_everywhere_while_yesterday_counts(clock, ada, page, finishes):
    earlier = win_days(clock, ada, page, 4)[-1]["code"]
    view = ada.guess(press(ada, page)["code"], MISSES[0])
    clock.set("2027-03-06 00:10")
    assert streaks_shown(ada, page, earlier) == {4}
    for path in ("/", f"/{page}"):
        html = ada.get(path).text
        assert re.search(r"Finish it now</a>\.\s+It keeps your 4-day streak", html)
        assert f'<time datetime="{view["daily"]["counts_until"][:-1]}' in html
        assert " UTC" not in html
    if finishes:
        win(ada, view)
    clock.set("2027-03-06 13:01")
    assert streaks_shown(ada, page, earlier) == {5 if finishes else 0}
    assert "Finish it now" not in ada.get("/").text


@both
def test_finishing_today_and_then_yesterday_joins_the_streak_up(clock, ada, page):
    win_days(clock, ada, page, 2)
    yesterday = press(ada, page)
    clock.set("2027-03-04 00:10")
    today = win(ada, press(ada, page))["code"]
    assert "It keeps your earlier streak" in ada.get("/").text
    assert win(ada, yesterday)["daily"]["streak_then"] == 4
    assert streaks_shown(ada, page, today) == {4}


def test_no_streak_is_promised_once_a_later_day_has_broken_it(clock, ada):
    win_days(clock, ada, "colours", 2)
    press(ada, "colours")
    clock.set("2027-03-04 00:10")
    code = lose(ada, press(ada, "colours"))["code"]
    assert "Finish it now</a>." in ada.get("/").text
    assert streaks_shown(ada, "colours", code) == {0}


def test_a_missed_day_ends_the_streak_at_the_players_own_midnight(clock, ada):
    ada.client.cookies["utc_offset"] = AUCKLAND
    clock.set("2027-03-01 00:00")
    code = win(ada, press(ada, "colours"))["code"]
    clock.set("2027-03-02 11:00")
    assert streaks_shown(ada, "colours", code) == {0}
    assert press(ada, "colours", {"date": "2027-03-02"})["daily"]["counts_until"] is None


@pytest.mark.parametrize("today_first", [False, True])
def test_a_date_skipped_by_flying_east_can_still_be_played(clock, ada, today_first):
    ada.client.cookies["utc_offset"] = LOS_ANGELES
    clock.set("2027-03-01 18:00")
    code = win(ada, press(ada, "colours"))["code"]
    ada.client.cookies["utc_offset"] = AUCKLAND
    clock.jump(hours=25)
    assert streaks_shown(ada, "colours", code) == {1}
    offer = r'<a href="/colours/2027-03-02">Play it now</a>\.\s+It keeps your 1-day'
    assert re.search(offer, ada.get("/").text)
    skipped = ada.get("/colours/2027-03-02").text
    assert "This one still counts" in skipped
    forms = [form_of(skipped, "Play this day"), {}]
    for form in forms[::-1] if today_first else forms:
        assert win(ada, press(ada, "colours", form))["daily"]["completed"]
    assert streaks_shown(ada, "colours", code) == {3}


def test_a_skipped_date_closes_when_it_ends_where_the_player_was(clock, ada):
    ada.client.cookies["utc_offset"] = LOS_ANGELES
    code = win(ada, press(ada, "colours"))["code"]
    ada.client.cookies["utc_offset"] = AUCKLAND
    clock.set("2027-03-03 07:59:59")
    assert "Play it now" in ada.get("/").text
    clock.jump(seconds=1)
    assert streaks_shown(ada, "colours", code) == {0}
    assert press(ada, "colours", {"date": "2027-03-02"})["daily"]["counts_until"] is None


@both
def test_a_past_day_offers_todays_only_until_it_is_begun(clock, ada, page):
    assert "is ready to play" in ada.get(f"/{page}/2027-02-20").text
    win(ada, press(ada, page))
    assert "is ready to play" not in ada.get(f"/{page}/2027-02-20").text


@both
def test_a_reopened_board_keeps_its_own_result(clock, ada, page):
    views = win_days(clock, ada, page, 3)
    clock.jump(days=-1)
    for days_later, news in ((0, ["Spark"]), (1, [])):
        clock.jump(days=days_later)
        reopened = [ada.view(view["code"])["daily"] for view in views]
        assert [daily["streak_then"] for daily in reopened] == [1, 2, 3]
        badges = [[], [], news] if page == "daily" else [None] * 3
        assert [daily.get("new_badges") for daily in reopened] == badges


@both
def test_a_shared_result_says_archive_and_links_to_its_day(clock, ada, page):
    def shared(day):
        html = ada.get(f"/{page}/{day}").text
        heading, *_, link = re.search(r"(?s)<textarea[^>]*>(.*)</textarea>", html)[1].splitlines()
        return "(archive)" in heading, unfurled(ada.get(link))["title"].split(" No. ")[1]

    win(ada, press(ada, page, {"date": "2027-02-20"}))
    win(ada, press(ada, page))
    assert shared("2027-02-20") == (True, "416")
    clock.jump(days=1)
    assert shared("2027-03-01") == (False, "425")


def test_the_server_tells_the_time_and_each_dailys_date(clock, ada):
    ada.client.cookies["utc_offset"] = AUCKLAND
    assert ada.get("/api/time").json() == {
        "now": "2027-03-01T12:00:00Z",
        "today": {"counts": "2027-03-01", "colours": "2027-03-02"},
    }
