"""Players who keep a game going through anything, by the protocol alone, and note what was said."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC
from tests.support.accounts import record
from tests.support.players import Match
from tests.support.services import wait_until

PAUSE_SECONDS = 0.25
SECRETS = ("plumb", "clerk")
LINE_IS_DOWN = (OSError, WebSocketException, httpx.TransportError)


class Bot:
    def __init__(self, player, code, answer, games):
        self.player, self.code, self.answer, self.games = player, code, answer, games
        self.misses = [word for word in current_lexicon(CLASSIC).everyday if word not in SECRETS]
        self.view = player.view(code)
        self.acknowledged, self.unanswered = [], None

    def play(self):
        while self._pauses():
            with suppress(*LINE_IS_DOWN), self.player.socket(self.code) as socket:
                self._hear(socket.next())
                while self._pauses():
                    self._step_by_socket(socket)
            with suppress(*LINE_IS_DOWN):
                self._step_by_http()

    def _pauses(self):
        is_over = self.view["result"] and not self.unanswered
        return not (is_over or self.games.abandoned.wait(PAUSE_SECONDS))

    def _next_command(self):
        if "claim" in self.view["can"]:
            return {"type": "claim"}
        if not self.unanswered and self.view["your_turn"]:
            made = len(self.acknowledged)
            word = self.answer if self.games.finishing.is_set() else self.misses[made]
            self.unanswered = {"type": "guess", "word": word, "number": made + 1}
        return self.unanswered

    def _step_by_socket(self, socket):
        command = dict(self._next_command() or {"type": "ping"})
        heard_before, kind = len(socket.heard), command.pop("type")
        reply = socket.ask(kind, **command)
        for frame in socket.heard[heard_before:-1]:
            self._hear(json.loads(frame))
        self._hear(reply, answers=kind)
        if reply.get("version", 0) > self.view["version"]:
            self._step_by_http()

    def _step_by_http(self):
        path, command = f"/api/games/{self.code}", self._next_command()
        reply = self.player.post(f"{path}/commands", command) if command else self.player.get(path)
        body = reply.json()
        self._hear(body if "error" in body else {"view": body}, command and command["type"])

    def _hear(self, frame, answers=None):
        if "error" in frame:
            assert frame["error"]["code"] == "unavailable", frame
        elif view := frame.get("view"):
            self.view = max(view, self.view, key=lambda seen: seen["version"])
            if answers == "guess":
                self.acknowledged.append(self.unanswered["word"])
                self.unanswered = None


class RunningGames:
    """Games that are under way inside the block, and are played out and checked after it."""

    def __init__(self, new_player, count=4):
        self.finishing, self.abandoned = threading.Event(), threading.Event()
        matches = [Match(new_player(), new_player(), SECRETS) for _ in range(count)]
        self.bots = [
            Bot(player, match.code, answer, self)
            for match in matches
            for player, answer in ((match.host, SECRETS[1]), (match.friend, SECRETS[0]))
        ]

    def __enter__(self):
        self.threads = ThreadPoolExecutor(len(self.bots))
        self.playing = [self.threads.submit(bot.play) for bot in self.bots]
        return self

    def go_on(self):
        """Wait until every player has had another guess acknowledged."""
        before = [len(bot.acknowledged) for bot in self.bots]

        def have_all_moved():
            assert not [played.result() for played in self.playing if played.done()]
            return all(len(b.acknowledged) > n for b, n in zip(self.bots, before, strict=True))

        wait_until(have_all_moved, "every game to move on")

    def __exit__(self, failure, *details):
        try:
            if not failure:
                self.go_on()
                self.finishing.set()
                for played in self.playing:
                    played.result(60)
                self._check()
        finally:
            self.abandoned.set()
            self.threads.shutdown()

    def _check(self):
        for bot in self.bots:
            view = bot.player.view(bot.code)
            assert [guess["word"] for guess in view["you"]["guesses"]] == bot.acknowledged
            assert view["result"]["reason"] == "solved"
            won = int(view["result"]["winner"] == "you")
            assert record(bot.player) == (won, 1 - won, 1, 1)
            ledger = bot.player.get("/profile/export").json()["karma"]
            assert [entry["points"] for entry in ledger] == [1]
