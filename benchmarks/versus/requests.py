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
# Brings a new visitor to a server.
Arrive = Callable[[], Any]
# Sets a scene on a server, and returns its steps, ready to be taken in order.
Scene = Callable[[Arrive, ExitStack], list[Step]]


class Reader(RemotePlayer):  # type: ignore[misc]
    """Names their language wherever a browser and its page would."""

    def __init__(self, url: str, language: str) -> None:
        super().__init__(url)
        self.language = language
        self.asks_for = {"Accept-Language": f"{language},en-US;q=0.9,en;q=0.8"}
        self.client.headers.update(self.asks_for | {"Page-Language": language})

    def socket(self, code: str, *given: Any, **options: Any) -> Any:
        address = f"{code}{'&' if '?' in code else '?'}lang={self.language}"
        return super().socket(address, *given, headers=self.asks_for, **options)


def _turns(senders: list[Callable[..., object]], words: list[str]) -> list[Step]:
    return [
        partial(send, "guess", word=word, number=number)
        for number, word in enumerate(words, start=1)
        for send in senders
    ]


def _ask(socket: Any, kind: str, **fields: object) -> None:
    assert socket.ask(kind, **fields)["type"] == "state"


def move_on_a_socket(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    match = Match(arrive(), arrive())
    both = [sockets.enter_context(one.socket(match.code)) for one in (match.first, match.second)]
    return _turns([partial(_ask, socket) for socket in both], MISSES[:10])


def move_over_http(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    match = Match(arrive(), arrive())
    return _turns([partial(one.do, match.code) for one in (match.first, match.second)], MISSES[:10])


def move_against_the_computer(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    player = arrive()
    code = player.create("computer", level=1)["code"]
    player.lock(code, "xylyl")
    return _turns([partial(player.attempt, code)], MISSES[:8])


def move_in_daily_colours(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    """Played to its end, where a daily does most of its work."""
    player = arrive()
    code = player.post("/api/daily", {"rules": "colours"}).json()["code"]
    return _turns([partial(player.attempt, code)], MISSES[:6])


def view(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    match = Match(arrive(), arrive())
    for word in MISSES[:5]:
        match.first.guess(match.code, word)
        match.second.guess(match.code, word)
    return [partial(match.first.view, match.code)] * STEPS_A_ROUND


def opening_a_socket(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    """As a game's page does, which is what a restart asks for thousands of times."""
    match = Match(arrive(), arrive())

    def step() -> None:
        with match.first.socket(f"{match.code}?watch&chat_since=") as socket:
            socket.until("chat")

    return [step] * STEPS_A_ROUND


def _home_pages(player: Any) -> list[Step]:
    return [lambda: player.get("/").raise_for_status()] * STEPS_A_ROUND


def home_page_of_a_newcomer(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    return _home_pages(arrive())


def home_page_of_a_guest_in_a_game(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    return _home_pages(Match(arrive(), arrive()).first)


def home_page_of_a_regular(arrive: Arrive, sockets: ExitStack) -> list[Step]:
    """Signed in, with three games finished, two open, and both dailies begun."""
    player, friend = arrive(), arrive()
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


def _milliseconds_a_step(servers: list[Any], scene: Scene, language: str) -> list[float]:
    with ExitStack() as sockets:
        scripts: list[list[Step]] = [[] for _ in servers]
        for server, script in zip(servers, scripts, strict=True):
            while len(script) < STEPS_A_ROUND:
                script += scene(partial(Reader, server.url, language), sockets)
        before = [cpu_seconds(server) for server in servers]
        # In turn, so that whatever else the machine is doing falls on both. Going first costs a
        # server about one percent, so that is drawn by lot.
        lots = random.Random(1)
        for steps in zip(*scripts, strict=True):
            for step in lots.sample(steps, len(steps)):
                step()
        spent = [cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
    return [1000 * seconds / len(scripts[0]) for seconds in spent]


def run(
    servers: list[Any], only: Sequence[str] = (), rounds: int = ROUNDS, language: str = "en"
) -> None:
    for scene in SCENES:
        if not only or any(word.lower() in scene.__name__ for word in only):
            costs = [_milliseconds_a_step(servers, scene, language) for _ in range(rounds)]
            report(scene.__name__.replace("_", " ").capitalize(), costs)
