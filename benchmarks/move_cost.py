"""python -m benchmarks.move_cost CHECKOUT [--stack services]

The server's CPU time for a guess, beside that of another checkout's server in the same run.
"""

import ctypes
import random
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.site import throwaway_site
from tests.support.players import MISSES, Match, RemotePlayer
from tests.support.server import ROOT, Server

ROUNDS = 7
GUESSES_A_ROUND = 240
NO_LIMITS = {
    f"WORDGAME_LIMIT_{name}": "100000/minute"
    for name in ("GAMES", "COMMANDS", "ADDRESS_GAMES", "ADDRESS_GUESTS")
}

Guess = Callable[[], object]
# Sets one game up on a server, and returns its guesses, ready to be sent in order.
Scene = Callable[[str, ExitStack], list[Guess]]


def _turns(senders: list[Callable[..., object]], words: list[str]) -> list[Guess]:
    return [
        partial(send, "guess", word=word, number=number)
        for number, word in enumerate(words, start=1)
        for send in senders
    ]


def online_over_http(url: str, sockets: ExitStack) -> list[Guess]:
    match = Match(RemotePlayer(url), RemotePlayer(url))
    return _turns([partial(one.do, match.code) for one in (match.first, match.second)], MISSES[:10])


def online_on_a_socket(url: str, sockets: ExitStack) -> list[Guess]:
    match = Match(RemotePlayer(url), RemotePlayer(url))
    both = [sockets.enter_context(one.socket(match.code)) for one in (match.first, match.second)]
    return _turns([socket.ask for socket in both], MISSES[:10])


def against_the_computer(url: str, sockets: ExitStack) -> list[Guess]:
    player = RemotePlayer(url)
    code = player.create("computer", level=1)["code"]
    player.lock(code, "xylyl")
    return _turns([partial(player.attempt, code)], MISSES[:8])


def daily_colours(url: str, sockets: ExitStack) -> list[Guess]:
    """Played to its end, where a daily does most of its work."""
    player = RemotePlayer(url)
    code = player.post("/api/daily", {"rules": "colours"}).json()["code"]
    return _turns([partial(player.attempt, code)], MISSES[:6])


def _cpu_seconds(server: Any) -> float:
    """From the process's own clock. /proc counts in steps of 10 ms, which is too coarse."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def _milliseconds_a_guess(servers: list[Any], scene: Scene) -> list[float]:
    with ExitStack() as sockets:
        scripts: list[list[Guess]] = [[] for _ in servers]
        for server, script in zip(servers, scripts, strict=True):
            while len(script) < GUESSES_A_ROUND:
                script += scene(server.url, sockets)
        before = [_cpu_seconds(server) for server in servers]
        # In turn, so that whatever else the machine is doing falls on both. Going first costs a
        # server about one percent, so that is drawn by lot.
        lots = random.Random(1)
        for guesses in zip(*scripts, strict=True):
            for guess in lots.sample(guesses, len(guesses)):
                guess()
        spent = [_cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
    return [1000 * seconds / len(scripts[0]) for seconds in spent]


def _serve(checkout: Path, stack: ExitStack) -> Any:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    server = Server(folder, "config.cli", **NO_LIMITS)
    server.working_folder = checkout
    return stack.enter_context(server)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.move_cost")
    parser.add_argument("checkout", type=Path, help="a clone at the commit to compare with")
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    options = parser.parse_args()
    if not (options.checkout / "manage.py").is_file():
        parser.error(f"{options.checkout} is not a checkout of the game")
    with throwaway_site(services=options.stack == "services"), ExitStack() as stack:
        servers = [_serve(checkout, stack) for checkout in (ROOT, options.checkout)]
        for scene in (online_on_a_socket, online_over_http, against_the_computer, daily_colours):
            rounds = [_milliseconds_a_guess(servers, scene) for _ in range(ROUNDS)]
            here, there = (median(costs) for costs in zip(*rounds, strict=True))
            ratios = sorted(ours / theirs for ours, theirs in rounds)
            print(
                f"{scene.__name__}: {here:.2f} ms here, {there:.2f} ms there; "
                f"ratio {median(ratios):.3f} ({ratios[0]:.3f} to {ratios[-1]:.3f})"
            )


if __name__ == "__main__":
    main()
