"""The server's CPU time for a move, a view, a new socket and the home page."""

import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from benchmarks.site import cpu_seconds
from benchmarks.versus.servers import report
from tests.support.accounts import sign_up
from tests.support.players import MISSES, Match, RemotePlayer

ROUNDS = 7
STEPS_A_ROUND = 120

Step = Callable[[], object]
# Sets a scene on a server, and returns its steps, ready to be taken in order.
Scene = Callable[[str, ExitStack], list[Step]]


def _turns(senders: list[Callable[..., object]], words: list[str]) -> list[Step]:
    return [
        partial(send, "guess", word=word, number=number)
        for number, word in enumerate(words, start=1)
        for send in senders
    ]


def _ask(socket: Any, kind: str, **fields: object) -> None:
    assert socket.ask(kind, **fields)["type"] == "state"


def move_on_a_socket(url: str, sockets: ExitStack) -> list[Step]:
    match = Match(RemotePlayer(url), RemotePlayer(url))
    both = [sockets.enter_context(one.socket(match.code)) for one in (match.first, match.second)]
    return _turns([partial(_ask, socket) for socket in both], MISSES[:10])


def move_over_http(url: str, sockets: ExitStack) -> list[Step]:
    match = Match(RemotePlayer(url), RemotePlayer(url))
    return _turns([partial(one.do, match.code) for one in (match.first, match.second)], MISSES[:10])


def move_against_the_computer(url: str, sockets: ExitStack) -> list[Step]:
    player = RemotePlayer(url)
    code = player.create("computer", level=1)["code"]
    player.lock(code, "xylyl")
    return _turns([partial(player.attempt, code)], MISSES[:8])


def move_in_daily_colours(url: str, sockets: ExitStack) -> list[Step]:
    """Played to its end, where a daily does most of its work."""
    player = RemotePlayer(url)
    code = player.post("/api/daily", {"rules": "colours"}).json()["code"]
    return _turns([partial(player.attempt, code)], MISSES[:6])


def view(url: str, sockets: ExitStack) -> list[Step]:
    match = Match(RemotePlayer(url), RemotePlayer(url))
    for word in MISSES[:5]:
        match.first.guess(match.code, word)
        match.second.guess(match.code, word)
    return [partial(match.first.view, match.code)] * STEPS_A_ROUND


def opening_a_socket(url: str, sockets: ExitStack) -> list[Step]:
    """As a game's page does, which is what a restart asks for thousands of times."""
    match = Match(RemotePlayer(url), RemotePlayer(url))

    def step() -> None:
        with match.first.socket(f"{match.code}?watch&chat_since=") as socket:
            socket.until("chat")

    return [step] * STEPS_A_ROUND


def _home_pages(player: Any) -> list[Step]:
    return [lambda: player.get("/").raise_for_status()] * STEPS_A_ROUND


def home_page_of_a_newcomer(url: str, sockets: ExitStack) -> list[Step]:
    return _home_pages(RemotePlayer(url))


def home_page_of_a_guest_in_a_game(url: str, sockets: ExitStack) -> list[Step]:
    return _home_pages(Match(RemotePlayer(url), RemotePlayer(url)).first)


def home_page_of_a_regular(url: str, sockets: ExitStack) -> list[Step]:
    """Signed in, with three games finished, two open, and both dailies begun."""
    player, friend = RemotePlayer(url), RemotePlayer(url)
    sign_up(player, f"regular{random.randrange(10**9)}")
    for match in [Match(player, friend) for _ in range(5)][:3]:
        match.finish()
    for rules in ("counts", "colours"):
        player.post("/api/daily", {"rules": rules}).raise_for_status()
    return _home_pages(player)


SCENES = (
    move_on_a_socket,
    move_over_http,
    move_against_the_computer,
    move_in_daily_colours,
    view,
    opening_a_socket,
    home_page_of_a_newcomer,
    home_page_of_a_guest_in_a_game,
    home_page_of_a_regular,
)


def _milliseconds_a_step(servers: list[Any], scene: Scene) -> list[float]:
    with ExitStack() as sockets:
        scripts: list[list[Step]] = [[] for _ in servers]
        for server, script in zip(servers, scripts, strict=True):
            while len(script) < STEPS_A_ROUND:
                script += scene(server.url, sockets)
        before = [cpu_seconds(server) for server in servers]
        # In turn, so that whatever else the machine is doing falls on both. Going first costs a
        # server about one percent, so that is drawn by lot.
        lots = random.Random(1)
        for steps in zip(*scripts, strict=True):
            for step in lots.sample(steps, len(steps)):
                step()
        spent = [cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
    return [1000 * seconds / len(scripts[0]) for seconds in spent]


def run(servers: list[Any], only: Sequence[str] = (), rounds: int = ROUNDS) -> None:
    for scene in SCENES:
        if not only or any(word.lower() in scene.__name__ for word in only):
            costs = [_milliseconds_a_step(servers, scene) for _ in range(rounds)]
            report(scene.__name__.replace("_", " ").capitalize(), costs)
