from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from games.stats.entries import Kind
from games.stats.inbox import inbox_of
from games.web import pages
from tests.support.pages import text_of
from tests.support.players import Match


@pytest.mark.parametrize("path", ["/", "/how-to-play", "/credits", "/healthz"])
def test_looking_around_makes_no_player(ada, path):
    assert ada.get(path).status_code == 200
    assert not Player.objects.exists()


def test_the_home_page_starts_each_kind_of_game(ada):
    for form in ({"mode": "online"}, {"mode": "local"}, {"mode": "computer", "level": "3"}):
        assert ada.client.post("/new", form).url == Game.objects.latest("pk").get_absolute_url()
    assert Game.objects.latest("pk").level == 3
    assert ada.client.post("/new", {"mode": "computer", "level": "9"}).status_code == 400


def test_the_code_box_and_the_link_forgive_typing(ada, ben):
    code = ada.create()["code"]
    typed = f"{code[:4]}-{code[4:]}".lower()
    for path in (f"/join?code= {typed}", f"/join?code=http://a.example/g/{code}", f"/g/{typed}/"):
        assert ben.get(path).url == f"/g/{code}"


def test_a_bad_code_stays_in_the_box_as_text(ada):
    page = ada.get("/join", data={"code": '"><b>hi'})
    assert page.status_code == 400
    assert 'value="&quot;&gt;&lt;b&gt;hi"' in page.text
    assert "eight letters and digits" in page.text


def test_games_in_progress_lead_with_those_that_need_you(clock, ada, ben):
    ada.create()
    clock.jump(hours=24)
    Match(ada, ben).finish()
    playing = Match(ada, ben)
    if playing.first is ada:
        ada.guess(playing.code, "crane")
    ada.lock(ada.create()["code"], "plumb")
    ada.create("computer", level=3)
    entries = inbox_of(Player.objects.earliest("pk")).entries
    listed = [entry.state for entry in entries if entry.kind is not Kind.RESULT]
    assert listed[0] == "Choose your word"
    assert sorted(listed[1:]) == ["Their turn", "Waiting for a friend"]
    assert "Your turn" in ben.get("/").text


def test_a_waiting_friend_comes_before_newer_games_and_none_is_listed_twice(match):
    player = match.first
    codes = [player.create(mode)["code"] for mode in ("computer", "online")]
    page = player.get("/")
    name = player.view(match.code)["opponent"]["name"]
    assert f"Your turn {name} 2 more" in text_of(page)
    assert 'aria-label="2 more games need you"' in page.text
    assert [page.text.count(f"/g/{code}") for code in (match.code, *codes)] == [1, 1, 1]
    assert 'id="next-up" hidden' in match.second.get("/").text
    assert "Your games" in match.second.get("/").text


def test_a_running_clock_comes_first_whoever_is_to_move(ada, ben):
    timed = Match(ada, ben, clock="relaxed")
    timed.first.view(timed.code)
    timed.second.view(timed.code)
    Match(ada, ben)
    for player, state in ((timed.first, "Your turn"), (timed.second, "Their turn")):
        player.create("computer")
        page = player.get("/")
        assert f"{state}, clock running" in text_of(page)
        assert page.text.split('href="/g/')[1].startswith(timed.code)


def test_a_quick_match_is_listed_as_one_until_its_minute_is_up(ada, ben):
    ada.post("/api/seek", {})
    code = ben.post("/api/seek", {}).json()["code"]
    name = ada.lock(code, "plumb")["opponent"]["name"]
    assert f"They are choosing Quick match with {name}" in text_of(ada.get("/"))
    Game.objects.update(deadline_at=timezone.now() - timedelta(seconds=5))
    assert code not in ada.get("/").text


def test_the_lesson_is_offered_until_a_first_guess_with_count_clues(clock, ada):
    daily = ada.post("/api/daily", {}).json()["code"]

    def offers():
        return {"Learn in a minute" in ada.get(path).text for path in ("/", f"/g/{daily}")}

    assert offers() == {True}
    ada.guess(ada.create("solo", rules="colours")["code"], "aalii")
    ada.guess(ada.submit("/learn", {}).url.removeprefix("/g/"), "chart")
    code = ada.create("solo", rules="counts")["code"]
    assert offers() == {True}
    ada.guess(code, "aalii")
    assert offers() == {False}
    clock.jump(days=2)
    assert offers() == {False}


def test_solving_the_lesson_ends_its_offer_and_it_leads_on_only_to_a_game(ada):
    path = ada.submit("/learn", {"then": "//elsewhere.invalid"}).url
    ada.guess(path.removeprefix("/g/"), "lemon")
    assert "Learn in a minute" not in ada.get("/").text
    assert "elsewhere" not in path
    assert "On to the daily" not in ada.get(f"{path}?then=javascript:1").text


def test_the_home_pages_queries_do_not_grow_with_the_games(ada):
    for mode in ("online", "local", "solo") * 3:
        ada.create(mode)
    with CaptureQueriesContext(connection) as for_page:
        ada.get("/")
    # The session, the player, their games, those games' seats, whether they have guessed,
    # the slow games that they have left open, their groups and lists, sanctions, and the dailies.
    assert len(for_page) == 10


def test_the_manifest_has_working_icons(ada):
    manifest = ada.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert {ada.get(icon["src"]).status_code for icon in manifest["icons"]} == {200}


def test_the_manifest_and_the_kept_page_follow_the_language(db):
    english, french = (Client(headers={"Accept-Language": code}) for code in ("en", "fr"))
    assert french.get("/manifest.webmanifest").json()["lang"] == "fr"
    assert '<html lang="fr">' in french.get("/offline").text
    # A browser installs the worker again, and so fetches the page, only if the script differs.
    assert french.get("/service-worker.js").text != english.get("/service-worker.js").text


def test_404(ada):
    page = ada.get("/nowhere")
    assert (page.status_code, "Back to the games" in page.text) == (404, True)


def test_500(db, monkeypatch):
    monkeypatch.setattr(pages, "find_player", lambda request: 1 / 0)
    page = Client(raise_request_exception=False).get("/")
    assert (page.status_code, "your games are safe" in page.text) == (500, True)


def test_an_unknown_host_is_told_which_setting_to_change(db):
    page = Client(headers={"Host": "other.example"}).get("/")
    assert (page.status_code, "WORDGAME_ALLOWED_HOSTS" in page.text) == (400, True)


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/", "/nowhere"])
def test_pages_may_load_only_the_sites_own_files(ada, path):
    rules = ada.get(path)["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(rules)
    assert {source for rule in rules for source in rule.split()[1:]} == {
        "'none'",
        "'self'",
        "data:",
    }
