"""A crowd, or one heavy request, holds up nobody else."""

import json
import select
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest

from config.handler import REFUSAL_SECONDS
from tests.support.players import Match, RemotePlayer
from tests.support.server import QUICK_PASSWORDS, Server
from tests.support.services import wait_until

MANY_GAMES = """
from benchmarks.load.fixtures import finished_games
finished_games(6000, Player.objects.earliest("pk"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """On SQLite, whose one write lock a test can hold."""
    folder = tmp_path_factory.mktemp("site")
    with Server(folder, DATABASE_URL="", REDIS_URL="", **QUICK_PASSWORDS) as server:
        yield server


@contextmanager
def writes_held_up(server):
    with closing(sqlite3.connect(server.folder / "wordgame.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        yield


def sent(server, player, request):
    """An open connection with the request on its way."""
    cookies = player.client.cookies
    line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head, _, body = request.partition("\n\n")
    line.sendall(
        f"{head} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n"
        f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}\r\n"
        f"X-CSRFToken: {cookies['csrftoken']}\r\n\r\n{body}".encode()
    )
    return line


def status_of(line):
    with line:
        return int(line.recv(100).split()[1])


def test_a_crowd_waits_without_threads_and_is_all_served(linux, site):
    match, visitor = Match(*(RemotePlayer(site.url) for _ in "ab")), RemotePlayer(site.url)
    match.first.post("/api/daily", {})
    with writes_held_up(site):  # Everyone in the crowd has to wait for this.
        crowd = [sent(site, visitor, "POST /api/daily\n\n{}") for _ in range(80)]
        assert visitor.refused(match.code, "leave") == "room_full"
        assert site.status("Threads") < 40
        assert match.first.get("/how-to-play").status_code == 200
        assert select.select(crowd, [], [], 0)[0] == []
    assert {status_of(line) for line in crowd} == {201}


def test_a_move_keeps_its_place_after_its_sender_has_tired_of_waiting(site):
    match = Match(*(RemotePlayer(site.url) for _ in "ab"))
    ada, guess = match.first, json.dumps({"type": "guess", "word": "crane", "number": 1})
    others = [ada.create("solo")["code"] for _ in "ab"]

    def send_guess(code):
        line = sent(site, ada, f"POST /api/games/{code}/commands\n\n{guess}")
        time.sleep(0.2)  # So that they arrive in order.
        return line

    with writes_held_up(site):  # Her other guesses take all her threads, and wait.
        ahead = [send_guess(code) for code in others]
        send_guess(match.code).close()
        time.sleep(12)  # By default, Daphne would drop it after ten.
    assert {status_of(line) for line in ahead} == {200}
    wait_until(lambda: match.second.view(match.code)["your_turn"], "the move")


def test_made_up_cookies_gain_no_more_threads(site):
    ada, visitor = RemotePlayer(site.url), RemotePlayer(site.url)
    ada.create(), ada.me()
    with writes_held_up(site):
        crowd = []
        for number in range(8):
            visitor.client.cookies.set("sessionid", f"madeup{number:026}")
            crowd.append(sent(site, visitor, "POST /api/players\n\n{}"))
        assert ada.get("/how-to-play").status_code == 200
        assert select.select(crowd, [], [], 0)[0] == []
    assert {status_of(line) for line in crowd} == {200}


def test_one_players_reviews_hold_up_no_other_review_or_sign_in(site):
    hog, other = (Match(*(RemotePlayer(site.url) for _ in "ab")) for _ in "ab")
    for match in (hog, other):
        match.finish()
    other.host.get(f"/g/{other.code}/review")
    with writes_held_up(site):  # A game's first review waits to store its skill.
        crowd = [sent(site, hog.host, f"GET /g/{hog.code}/review") for _ in range(15)]
        assert status_of(sent(site, other.host, "POST /accounts/login/\n\nlogin=x")) == 200
        assert status_of(sent(site, other.host, f"GET /g/{other.code}/review")) == 200
        assert select.select(crowd, [], [], 0)[0] == []
    assert {status_of(line) for line in crowd} == {200}


def test_a_visitor_who_ignores_refusals_gets_them_one_at_a_time(server):
    ada = RemotePlayer(server.url)
    ada.create()
    for _ in range(6):
        ada.get("/profile/export")
    start = time.monotonic()
    crowd = [sent(server, ada, "GET /profile/export") for _ in range(10)]
    assert {status_of(line) for line in crowd} == {429}
    assert time.monotonic() - start > 9 * REFUSAL_SECONDS


def test_a_silent_mail_server_holds_up_no_page_move_or_sign_in(tmp_path):
    mail = socket.create_server(("127.0.0.1", 0))
    smtp = f"smtp://127.0.0.1:{mail.getsockname()[1]}"
    settings = QUICK_PASSWORDS | {"WORDGAME_SMTP_URL": smtp}
    with mail, Server(tmp_path, **settings) as server, ExitStack() as waiting:
        match, visitor = Match(*(RemotePlayer(server.url) for _ in "ab")), RemotePlayer(server.url)
        for name in "abcdefgh":
            form = f"username=ada{name}&email={name}@example.com&password1=plum+tree+42"
            waiting.enter_context(sent(server, visitor, f"POST /accounts/signup/\n\n{form}"))
        calls = [waiting.enter_context(mail.accept()[0]) for _ in range(4)]
        assert visitor.get("/").status_code == 200
        assert visitor.submit("/accounts/login/", {"login": "x"}).status_code == 200
        assert match.finish()["result"]["winner"] == "you"
        assert select.select(calls, [], [], 0)[0] == []  # None has given up yet.


def test_a_large_download_takes_little_memory_and_its_head_has_no_body(linux, tmp_path):
    with Server(tmp_path) as server:
        ada = RemotePlayer(server.url)
        ada.create()
        ada.get("/profile/export")
        server.shell(MANY_GAMES)
        before, logged = server.status("VmHWM"), server.log  # A job may have tired of the lock.
        with sent(server, ada, "GET /profile/export") as line:
            head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
        assert b" 200 " in head
        assert len(json.loads(body)["games"]) == 3001
        assert server.status("VmHWM") - before < 20_000
        with sent(server, ada, "HEAD /profile/export") as line:
            head, _, body = line.makefile("rb").read().partition(b"\r\n\r\n")
        assert (b" 200 " in head, len(body)) == (True, 0)
    assert server.log == logged


def test_a_download_that_fails_part_way_is_broken_off(tmp_path):
    with Server(tmp_path) as server:
        ada = RemotePlayer(server.url)
        ada.guess(ada.create("solo")["code"], "aalii")
        server.shell("Game.objects.update(rules='unreadable')")
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            ada.get("/profile/export")
