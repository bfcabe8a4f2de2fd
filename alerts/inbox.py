"""The inbox: its JSON routes, and the websocket that keeps the home page up to date.

A change nudges its players' sockets, without saying what changed. Each reads the whole inbox again.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any, cast

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone

from accounts.players import find_player, player_in_session
from games.commands.registry import decode
from games.live import broadcast
from games.live.broadcast import Event, encode
from games.models import Game, Seat
from games.ops import metrics, outage, throttle
from games.room.changes import settle
from games.room.results import mark_seen
from games.room.state import Room
from games.room.view import timestamp
from games.sockets.base import ALIVE, CLOSE_CODE_COME_BACK, GroupConsumer, admit_player
from games.sockets.errors import refusal_for
from games.sockets.workers import in_worker
from games.stats.inbox import Inbox, inbox_of
from games.web.responses import body_of, route

INTERVAL = timedelta(seconds=1)
# Something is sent this often, so that a page can tell a dead socket from a quiet one.
ALIVE_SECONDS = 20
# With no nudge it is still read this often, for the time left, and in case a nudge was lost.
REREAD_SECONDS = 5 * 60
REREAD_NEAR_A_DEADLINE_SECONDS = 30
NEAR = timedelta(hours=2)
# However many nudges come, it is read no more often than this.
LEAST_GAP_SECONDS = 0.5

NO_PLAYER = "This browser has no player, and so no inbox."

open_sockets: set["InboxConsumer"] = set()
metrics.inbox_sockets.set_function(lambda: len(open_sockets))


class Seen(msgspec.Struct):
    # Named, so that a result which has only just come is not cleared with them.
    codes: list[Annotated[str, msgspec.Meta(pattern=r"^[A-Z0-9]{8}\Z")]]


@route("GET")
def show(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return JsonResponse(_as_json(inbox_of(player) if player else Inbox()))


@route("POST")
def mark_results_seen(request: HttpRequest) -> HttpResponse:
    codes = decode(body_of(request), Seen).codes
    if (player := find_player(request)) is None:
        return JsonResponse(_as_json(Inbox()))
    throttle.spend("commands", player.pk)
    for seat in player.seats.filter(game__code__in=codes).select_related("game"):
        mark_seen(settle(Room.load(seat.game.code)).seats[seat.index])
    return JsonResponse(_as_json(inbox_of(player)))


def _as_json(inbox: Inbox) -> dict[str, Any]:
    games = [
        {
            "code": entry.game.code,
            "status": entry.status.value,
            "your_turn": entry.your_turn,
            "kind": entry.kind.value,
            "needs_you": entry.needs_you,
            "awaits_you": entry.awaits_you,
            "title": entry.title,
            "state": entry.state,
            "due_at": timestamp(entry.due_at),
        }
        for entry in inbox.entries
    ]
    return {"games": games, "count": len(inbox.awaiting)}


def nudge(player_ids: Iterable[int | None]) -> None:
    events = {_group_of(player): {"type": "inbox.nudge"} for player in player_ids if player}
    transaction.on_commit(lambda: broadcast.send(events), robust=True)


def _group_of(player_id: int) -> str:
    return f"inbox.{player_id}"


def on_created(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    if game.traits.remote:
        nudge(seat.player_id for seat in seats)


def on_changed(room: Room, **kwargs: Any) -> None:
    on_created(room.game, room.seats)


def on_result_seen(player_id: int, **kwargs: Any) -> None:
    nudge([player_id])


@dataclass(frozen=True)
class _Snapshot:
    frame: str
    good_for_seconds: float


def _snapshot(player_id: int, session_key: str | None, *, with_html: bool) -> _Snapshot | None:
    """None once the session is no longer this player's, as after signing in or out."""
    player = player_in_session(session_key)
    if player is None or player.pk != player_id:
        return None
    inbox = inbox_of(player)
    frame = {"type": "inbox", **_as_json(inbox)}
    if with_html:
        # `strip` also makes it a plain string, the only kind that can be encoded.
        frame["html"] = render_to_string("home/inbox.html", {"inbox": inbox}).strip()
    return _Snapshot(encode(frame), _good_for(inbox))


def _good_for(inbox: Inbox) -> float:
    soon = timezone.now() + NEAR
    is_near = any(entry.due_at and entry.due_at < soon for entry in inbox.entries)
    return REREAD_NEAR_A_DEADLINE_SECONDS if is_near else REREAD_SECONDS


class InboxConsumer(GroupConsumer):
    """It sends the inbox whenever that changes, and takes no messages."""

    player_id = 0
    last_frame = ""
    is_reading = False
    # These three are by `time.monotonic`.
    read_at = 0.0
    read_again_at = 0.0
    sent_at = 0.0

    async def enter(self) -> None:
        self.player_id = await in_worker(admit_player, self.session_key, NO_PLAYER)
        # Join before reading, so that no change can fall between the two.
        await self.join(_group_of(self.player_id))
        open_sockets.add(self)
        await self.attend()

    async def inbox_nudge(self, event: Event) -> None:
        self.read_again_at = 0
        await self.attend()

    async def attend(self) -> None:
        now = time.monotonic()
        if self not in open_sockets or self.is_reading or now < self.read_at + LEAST_GAP_SECONDS:
            return
        # Nudges do not arrive while Redis is away.
        missed = outage.redis_has_failed_since(self.read_at) and not outage.redis_is_resting()
        if now >= self.read_again_at or missed:
            await self._read()
        elif now >= self.sent_at + ALIVE_SECONDS:
            await self._send(ALIVE)

    async def _read(self) -> None:
        self.is_reading, self.read_at, self.read_again_at = True, time.monotonic(), float("inf")
        key, with_html = self.session_key, self.scope["query_string"] == b"html"
        try:
            snapshot = await in_worker(_snapshot, self.player_id, key, with_html=with_html)
        except Exception as error:
            refusal_for(error)  # That logs it.
            snapshot = None
        self.is_reading = False
        if self not in open_sockets:
            return
        if snapshot is None:
            await self.leave()
            await self.close(CLOSE_CODE_COME_BACK)
            return
        # A nudge that came meanwhile still stands.
        self.read_again_at = min(self.read_again_at, self.read_at + snapshot.good_for_seconds)
        if snapshot.frame != self.last_frame:
            self.last_frame = snapshot.frame
            await self._send(snapshot.frame)

    async def _send(self, frame: str) -> None:
        self.sent_at = time.monotonic()
        await self.send(frame)

    async def leave(self) -> None:
        open_sockets.discard(self)
        await super().leave()


async def attend_to_sockets() -> None:
    for socket in list(open_sockets):
        await socket.attend()


websocket_urlpatterns: list[Any] = [path("ws/inbox", cast(Any, InboxConsumer.as_asgi()))]
