"""Each language's dailies. The clock starts at noon UTC on 1 March, which is No. 425."""

import re
from html import unescape
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from daily.models import Challenge
from games.models import Edition
from solver.word_sets import languages
from tests.support.accounts import sign_in, sign_up
from tests.support.catalogues import said_in
from tests.support.dailies import begin, choose_language, standing, win, win_in

pytestmark = pytest.mark.usefixtures("clock")


def streaks(player, field="streaks"):
    return {language: days for language, days in player.me()[field].items() if days}


def played_by_form(player, page, action):
    """The language of the game that the page's form begins."""
    form = re.search(rf'<form[^>]*action="{action}".*?</form>', page.text, re.DOTALL)[0]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return player.view(player.submit(action, fields).url.removeprefix("/g/").partition("?")[0])[
        "language"
    ]


def test_each_language_has_its_own_game_streak_and_results(clock, ada, ben):
    win(ada), win(ben), win_in("ru", ada)
    clock.jump(days=1)
    won = win_in("ru", ada)
    assert (won["language"], won["length"], won["daily"]["streak"]) == ("ru", 5, 2)
    assert won["daily"]["share"].startswith("The Word Game No. 426 (Russian): won in 1")
    assert begin(ada, language="ru")["code"] == won["code"] != begin(ada)["code"]
    assert (ada.me()["streak"], streaks(ada)) == (1, {"en": 1, "ru": 2})
    pages = [ada.get(f"/daily/2027-03-01{query}") for query in ("", "?language=ru")]
    assert [page.context["everyone"].players for page in pages] == [2, 1]
    clock.jump(days=1)
    assert (streaks(ada), streaks(ada, "best_streaks")) == ({"ru": 2}, {"en": 1, "ru": 2})


def test_the_api_is_english_unless_told_and_only_what_is_played_is_made(ada):
    choose_language(ada, "es")
    for path in ("/", "/daily", "/colours", "/profile", "/api/me"):
        assert ada.get(path).status_code == 200
    assert begin(ada, length=5)["language"] == "en"
    assert (Challenge.objects.get().language, Edition.objects.count()) == ("en", 1)


@pytest.mark.parametrize("bad", [{"language": "xx"}, {"language": ""}, {"length": 6}])
def test_a_bad_option_is_named_and_makes_nothing(ada, bad):
    refused = ada.post("/api/daily", bad)
    assert refused.status_code == 400
    assert f"`{next(iter(bad))}`" in refused.json()["error"]["message"]
    assert ada.submit("/daily/play", {"language": "xx"}).status_code == 400
    assert not Player.objects.exists()


def test_a_badge_is_earned_once_by_a_streak_in_one_language(clock, ada):
    for language in ("en", "es", "fr"):
        clock.jump(days=1)
        win_in(language, ada)
    assert standing(ada) == (0, [], 0)
    clock.jump(days=1)
    win_in("fr", ada)
    clock.jump(days=1)
    short = win_in("es", ada)
    assert win_in("fr", ada)["daily"]["new_badges"] == ["Spark"]
    assert ada.view(short["code"])["daily"]["new_badges"] == []
    for _ in range(2):
        clock.jump(days=1)
        last = win_in("es", ada)
    assert (last["daily"]["streak"], last["daily"]["new_badges"]) == (3, [])
    assert standing(ada) == (0, [3], 3)


def test_every_language_on_one_day_is_one_step_toward_an_achievement(ada):
    for language in languages():
        win_in(language, ada), win_in(language, ada, rules="colours", hard=True)
    steps = Player.objects.get().steps
    for key in ("hard_colours", "twenty_daily_duels", "three_days", "every_weekday"):
        assert steps.filter(key=key).count() == 1
    assert standing(ada) == (1, [], 0)


def test_signing_in_joins_each_languages_days_and_deletion_takes_them_all(clock, ada, ben):
    sign_up(ada, "Ada")
    for player in (ada, ada, ben):
        clock.jump(days=1)
        win_in("es", player)
    win(ada), begin(ben)
    sign_in(ben, "Ada")
    assert (streaks(ben), standing(ben)) == ({"en": 1, "es": 3}, (1, [3], 3))
    exported = ben.get("/profile/export").json()["dailies"]
    assert [one["language"] for one in exported] == ["es", "es", "es", "en"]
    ben.submit("/profile/delete", {"name": "Ada"})
    assert not Challenge.objects.filter(attempt__isnull=False).exists()


def test_pages_follow_the_player_and_the_home_page_asks_no_more(ada):
    counts = []
    for language in ("en", "de"):
        choose_language(ada, language)
        with CaptureQueriesContext(connection) as queries:
            home = ada.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert home.text.count("<p>German · ") == 2
    assert played_by_form(ada, home, "/colours/play") == "de"
    assert played_by_form(ada, ada.get("/?language=fr"), "/daily/play") == "fr"
    assert "This one is in German." in ada.get("/daily").text
    in_german = ada.get("/daily", headers={"Page-Language": "de"}).text
    assert said_in("de", "This one is in %(language)s.", language="Deutsch") not in in_german
    assert ada.get("/dailies/progress").json()["colours"].startswith("1/")
    assert ada.get("/dailies/progress?language=en").json()["colours"].startswith("0/")
    assert "(French)" in ada.get("/daily/2027-02-01?language=fr.").text


@pytest.mark.parametrize(("language", "readers"), [("en", "es"), ("es", "en"), ("es", "fr")])
def test_every_link_keeps_to_its_language_for_a_reader_of_another(ada, ben, language, readers):
    choose_language(ben, readers)
    shared = ben.get(win_in(language, ada)["share"]["path"])
    assert played_by_form(ben, shared, "/daily/play") == language
    view = win_in(language, ben)
    room = ben.get(f"/g/{view['code']}")
    assert played_by_form(ben, room, "/colours/play") == language
    way_back = unquote(re.search(r'next=(/daily[^"]*)', room.text)[1])
    assert ben.get(way_back).url == f"/g/{view['code']}?archive"
    onward = ben.get(re.search(r'data-source="([^"]*)', room.text)[1])
    assert played_by_form(ben, onward, "/colours/play") == language

    pages = [room, ben.get(view["daily"]["page"]), ben.get(view["share"]["path"])]
    # Leaving out the one link that offers the reader's own.
    text = re.sub(r"This one is in .*", "", "".join(page.text for page in pages))
    links = set(re.findall(r'(?:href|data-then)="(/(?:daily|colours)[^"#]*)', text))
    assert len(links) >= 4
    assert {ben.get(unescape(link)).context["series"].language for link in links} == {language}


def test_a_profile_lists_streaks_once_there_is_another_language(ada, ben):
    sign_up(ada, "Ada")
    win(ada)
    assert "Streaks by language" not in ada.get("/profile").text
    win_in("es", ada), win_in("fr", ada, rules="colours")
    for page in (ada.get("/profile"), ben.get("/u/Ada")):
        links = re.findall(r'href="(/(?:daily|colours)[^"]*)', page.text)
        assert links == ["/daily?language=en", "/daily?language=es", "/colours?language=fr"]
        cards = re.findall(r'-record">(Daily[^<]*)', page.text)
        assert cards == ["Daily duel record", "Daily Colours record (French)"]


def test_daily_colours_turns_at_the_players_midnight_in_any_language(clock, ada):
    choose_language(ada, "pt")
    ada.client.cookies["utc_offset"] = "-180"
    clock.set("2027-03-02T02:00")
    code = ada.submit("/colours/play", {}).url.removeprefix("/g/")
    clock.jump(hours=2)
    assert "No. 425 still counts" in ada.get("/").text
    assert "still counts" not in ada.get("/?language=en").text
    assert win(ada, ada.view(code))["daily"]["streak"] == 1


def test_the_admin_tells_the_languages_apart(admin_client, ada):
    begin(ada), begin(ada, language="es")
    listed = admin_client.get("/admin/daily/challenge/?language=es")
    assert re.findall(r'field-language">(\w+)', listed.text) == ["es"]
