"""What a release stored opens whole. The clock is set to the day of the recording."""

import json
import time
from contextlib import ExitStack
from datetime import datetime
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.accounts import record, sign_in
from tests.support.browser.boards import open_as
from tests.support.browser.duels import slow_game
from tests.support.browser.pushing import deliver, shows, subscriber
from tests.support.groups import Club, Race
from tests.support.players import RemotePlayer
from tests.support.releases.old_site import OUTAGE, OldSite, by_restore, in_place
from tests.support.releases.recordings import differences, read
from tests.support.releases.site import ALERT
from tests.support.seeks import seek, seek_socket
from tests.support.services import wait_until
from tests.support.worker import Worker

# These say how things stand at the moment of asking, or come from the release's own files.
NOT_STORED = {"as_of", "claimable_at", "present", "definition", "definitions", "now", "waited"}
# An outage moves these, and `check_the_clocks` says by how much.
NOT_STORED |= {"clock", "deadline_at", "due_at"}
# A review's advice follows today's book and list of crude words.
NOT_STORED |= {"level_3", "better", "skill", "luck"}


def stored(fields):
    # Giving time back raises a game's version, and can move it in an inbox.
    if fields.get("status") == "playing" and (fields.get("clock") or fields.get("deadline_at")):
        fields.pop("version", None)
    for sanction in fields["sanctions"] if "as_of" in fields else ():  # The rest is time left.
        sanction["text"] = sanction["text"].rpartition("Reason: ")[2]
    # A review's sentences are worded afresh. Each must still be there, and a hint's is unchanged.
    if "why_not" in fields or "because" in fields or fields.keys() == {"guess", "text"}:
        for name in fields.keys() & {"outcome", "why_not", "why_better", "text", "because"}:
            fields[name] = bool(fields[name])
    if "count" in fields:
        fields["games"] = {game["code"]: game for game in fields["games"]}
    return {name: value for name, value in fields.items() if name not in NOT_STORED}


def check_the_answers(site):
    then = site.answers(object_hook=stored)
    people = {name: site.player(name) for name in then}
    now = {
        name: {path: people[name].get(path).json(object_hook=stored) for path in then[name]}
        for name in then
    }
    assert list(differences(then, now)) == []


def check_the_pages(site):
    for player in map(site.player, ("ada", "guest")):
        pages = ["/", "/profile", "/profile/karma", "/daily", "/colours", "/daily/2026-01-01"]
        assert {player.get(page).status_code for page in pages} == {200}
    assert "you are hopeless" in site.player("mod").get("/admin/chat/report/1/change/").text
    assert "Still open" in site.player("mod").get("/admin/chat/report/").text


def check_the_achievements(site):
    """They came after both releases, and each is dated by the game that earned it."""
    ada = site.player("ada")
    times = {one["key"]: one["earned_at"][:19] for one in ada.me()["achievements"]}
    assert times.keys() >= {"first_word", "first_online"}
    games = ada.get("/profile/export").json()["games"]
    assert set(times.values()) <= {game["ended_at"][:19] for game in games if game["ended_at"]}


def play_on(site):
    ada, ben, guest = map(site.player, ("ada", "ben", "guest"))
    games = site.games
    words = json.loads(
        site.server.shell(
            "import json; seats = Seat.objects.filter(index=1);"
            "print(json.dumps(dict(seats.values_list('game__code', 'secret'))))"
        )
    )
    # The site has always dealt the computer's word from the everyday ones.
    assert "everyday word" in guest.do(games["computer in play"], "hint")["hints"][0]["text"]
    for label, player in {
        "daily": ada,
        "colours": ada,
        "colour duel": ben,
        "computer": guest,
        "local": guest,
        "solo": guest,
    }.items():
        code = games[f"{label} in play"]
        assert player.guess(code, "zoeal")["status"] == "playing"
        assert player.guess(code, words[code])["result"]["winner"] == "you", label
    assert ada.me()["streak"] == 4

    code, karma = games["online in play"], record(ada)[3]
    if guest.view(code)["your_turn"]:
        guest.guess(code, "vivid")
    assert ada.guess(code, words[code])["result"]["winner"] == "you"
    assert record(ada)[3] == karma + 1
    guest.say(code, "well played")
    assert ada.hears(code) == ["good luck", "well played"]

    assert ben.refused(games["rematch"], "chat", text="hi") == "muted"
    assert guest.refused(games["invite"], "lock", word="clerk") == "blocked"
    assert RemotePlayer(site.server.url).lock(games["invite"], "clerk")["status"] == "playing"
    played = record(ada)[2]
    assert sign_in(guest, "ada").status_code == 302
    assert record(guest)[2] == played + 1


def check_the_clocks(site, began):
    """The outage is given back, so only the time since the server started has gone."""
    then, cyd, eli = site.answers(), site.player("cyd"), site.player("eli")
    path = f"/api/games/{site.games['timed in play']}?hidden"
    before, after = then["cyd"][path]["clock"], cyd.get(path).json()["clock"]
    assert (after["running"], after["opponent"]) == ("you", before["opponent"])
    spent = (before["you"] - after["you"]) / 1000
    assert 0 <= spent < time.monotonic() - began + OUTAGE.seconds / 2

    race = f"/api/races/{site.recorded['groups']['race']}"
    for path in (f"/api/games/{site.games['slow turn']}?hidden", race):
        views = then["eli"][path], eli.get(path).json()
        before, after = (datetime.fromisoformat(view["deadline_at"]) for view in views)
        assert after - before >= OUTAGE
        assert (after - before - OUTAGE).seconds < time.monotonic() - began + OUTAGE.seconds / 2


def check_the_alerts(site):
    device = site.devices["eli"]
    kinds = {"slow turn": "turn", "club challenge": "challenge", "unseen result": "result"}
    due = {(site.games[label], kind) for label, kind in kinds.items()}
    wait_until(lambda: due <= {(one["tag"], one["kind"]) for one in device.received}, "alerts")


def play_on_with_others(site):
    cyd, dee, eli, fay = map(site.player, ("cyd", "dee", "eli", "fay"))
    games, groups = site.games, site.recorded["groups"]
    assert seek(RemotePlayer(site.server.url), rules="colours")["status"] == "paired"
    fay.say(games["quick match"], "we may still type freely")

    before = cyd.me()["ratings"]["counts"]
    if not cyd.guess(games["timed in play"], "clerk")["result"]:
        dee.guess(games["timed in play"], "fudge")
    after = cyd.me()["ratings"]["counts"]
    assert (after["games"], after["rating"] > before["rating"]) == (before["games"] + 1, True)

    assert eli.guess(games["slow turn"], "clerk")["result"]["winner"] == "you"
    assert dee.guess(games["kept solving"], "plumb")["result"]["winner"] == "you"
    assert cyd.do(games["hints in play"], "hint")["hints"][-1]["kind"] == "guess"
    for label, player in {"challenge": cyd, "club challenge": eli, "slow invite": fay}.items():
        assert player.lock(games[label], "clerk")["status"] == "playing", label

    race = Race.at(groups["race"])
    assert race.view(cyd)["word"] is None
    race.play(eli, "clerk")
    wait_until(lambda: race.view(cyd)["status"] == "finished", "the round's end")
    assert race.standings(cyd, "place") == [("Cy", 1), ("Ben", 2)]
    assert {member["points"] for member in race.view(cyd)["members"]} == {0, 3}
    assert race.do(cyd, "next")["round"] == 3

    club = Club.at(groups["club"])
    for page in (club.page, f"{club.page}/settings", race.page, "/leaderboard", "/alerts", "/"):
        assert eli.get(page).status_code == 200, page
    assert "Former member" in eli.get(f"{club.page}/weeks").text
    assert len(club.do(RemotePlayer(site.server.url), "join", nickname="New")["members"]) == 4


@pytest.mark.parametrize("upgrade", [in_place, by_restore])
def test_the_first_release_answers_as_it_did_and_play_goes_on(upgrade, tmp_path, push_service):
    site = OldSite(tmp_path, "format_1", upgrade, push_service)
    with site.server:
        check_the_answers(site)
        check_the_pages(site)
        check_the_achievements(site)
        play_on(site)
    assert "Traceback" not in site.server.log


@pytest.mark.parametrize("upgrade", [in_place, by_restore])
def test_the_second_release_answers_as_it_did_and_play_goes_on(upgrade, tmp_path, push_service):
    site = OldSite(tmp_path, "format_2", upgrade, push_service)
    began = time.monotonic()
    with site.server, ExitStack() as stack:
        gus = site.player("gus")
        assert seek(gus, rules="colours")["waited"] >= OUTAGE.seconds
        stack.enter_context(seek_socket(gus))
        check_the_clocks(site, began)
        check_the_answers(site)
        if "REDIS_URL" in site.server.env:
            stack.enter_context(Worker(site.server, clocked=True))
        check_the_alerts(site)
        check_the_pages(site)
        check_the_achievements(site)
        play_on_with_others(site)
        play_on(site)
    assert "Traceback" not in site.server.log


def test_a_guests_browser_keeps_its_notes_settings_and_record(
    release, browser, tmp_path, push_service
):
    site = OldSite(tmp_path, release, in_place, push_service)
    with site.server:
        person = site.person(browser, "guest", site.recorded["localStorage"])

        person.start("Play the computer")
        person.click("Change opponent")
        person.sees("Won 1 · lost 0 · best 2")
        expect(person("html")).to_have_attribute("data-theme", "dark")
        expect(person("#setting-sound")).to_be_checked()

        person.page.goto(f"/g/{site.games['computer in play']}")
        person.has_draft("sta")
        assert person.marks(".key[data-key=q], .key[data-key=z]") == ["noted", "noted"]

        person.page.goto(f"/g/{site.games['online in play']}")
        expect(person.tile(0, 0)).to_have_attribute("data-mark", "crossed")
        expect(person("#chat-note")).to_contain_text("warned you")
        expect(person.button("OK")).to_have_count(0)
        expect(person("#chat-unread")).to_have_text("")
        assert person.errors == []
        person.close()


def test_an_accounts_browser_keeps_its_choices_and_what_it_had_not_sent(
    browser, tmp_path, push_service
):
    site = OldSite(tmp_path, "format_2", in_place, push_service)
    kept, games = site.recorded["account"], site.games
    with site.server:
        visit = partial(site.person, browser, "cyd", kept["localStorage"])
        device = site.devices["cyd"]
        person = subscriber(visit, device)

        person.page.goto(f"/g/{games['slow in play']}")
        person("#chat-toggle").click()
        expect(person("[data-stage=unsent] bdi")).to_have_text(["see you tomorrow"])
        assert person.marks(".key[data-key=q], .key[data-key=z]") == ["noted", "noted"]
        notes = partial(site.player("cyd").get, f"/api/games/{games['slow in play']}/notes")
        wait_until(lambda: notes().json()["pad"]["noted"] == ["q", "z"], "the unsent note")

        person.page.goto(f"/g/{games['lost']}")
        person.is_on("result")
        for setting in ("#setting-face-down", "#settings [value=classic]"):
            expect(person(setting)).to_be_checked()
        expect(person.button("Turn it over")).to_have_count(0)

        person.page.goto(f"/g/{games['lesson']}")
        person.sees("CHARM")

        person.start("Challenge a Friend")
        expect(person(".choose .terms b")).to_have_text(["Slow game:", "Equal turns:"])

        person.page.goto("/")
        person.page.evaluate(FILL_THE_CACHE, kept["alerts"])
        deliver(person, ALERT, ALERT | {"title": "News", "tag": "new", "id": "new"})
        shows(person, "News")
        assert person.close() == []

        # With no other game waiting, only the stored "Not now" holds back the offer of alerts.
        declined = {name: it for name, it in kept["localStorage"].items() if "push-offer" in name}
        me, friend = RemotePlayer(site.server.url), RemotePlayer(site.server.url)
        code = slow_game(me, friend, turn=friend)
        for storage, offers in ((declined, 0), ({}, 1)):
            person = subscriber(partial(site.person, browser, "cyd", storage), device)
            with person.page.expect_response("**/api/inbox"):
                open_as(person, me, code)
            person.settles()
            expect(person.button("Not now")).to_have_count(offers)
            assert person.close() == []


FILL_THE_CACHE = """async (entries) => {
    const cache = await caches.open("alerts");
    for (const [path, text] of Object.entries(entries)) await cache.put(path, new Response(text));
}"""
MIGRATE_A_BACKUP = """
from pathlib import Path
from django.db import connection
from django.test.utils import CaptureQueriesContext
from config import backups
with CaptureQueriesContext(connection) as queries, backups._migrated(Path({path!r})):
    pass
print([query["sql"] for query in queries])
"""


def test_migrating_a_backup_touches_no_other_database(release, server, tmp_path):
    (path := tmp_path / "old.backup").write_bytes(read(release, "backup"))
    assert server.shell(MIGRATE_A_BACKUP.format(path=str(path))).strip() == "[]"
