"""The inbox's websocket. It sends the whole inbox whenever that changes, and reads nothing."""

import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, cast

from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone

from accounts.players import player_in_session
from alerts.inbox.nudges import group_of
from alerts.inbox.replies import as_json
from games.live.broadcast import Event, encode
from games.ops import metrics, outage
from games.sockets.base import ALIVE, CLOSE_CODE_COME_BACK, GroupConsumer, admit_player
from games.sockets.errors import refusal_for
from games.sockets.workers import in_worker
from games.stats.open_games import Activity, activity_of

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


@dataclass(frozen=True)
class Reading:
    frame: str
    good_for_seconds: float


def _read(player_id: int, session_key: str | None, *, with_html: bool) -> Reading | None:
    """None once the session is no longer this player's, as after signing in or out."""
    player = player_in_session(session_key)
    if player is None or player.pk != player_id:
        return None
    activity = activity_of(player)
    frame = {"type": "inbox", **as_json(activity)}
    if with_html:
        # `strip` also makes it a plain string, the only kind that can be encoded.
        frame["html"] = render_to_string("home/inbox.html", {"activity": activity}).strip()
    return Reading(encode(frame), _good_for(activity))


def _good_for(activity: Activity) -> float:
    soon = timezone.now() + NEAR
    is_near = any(entry.due_at and entry.due_at < soon for entry in activity.entries)
    return REREAD_NEAR_A_DEADLINE_SECONDS if is_near else REREAD_SECONDS


class InboxConsumer(GroupConsumer):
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
        await self.join(group_of(self.player_id))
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
            reading = await in_worker(_read, self.player_id, key, with_html=with_html)
        except Exception as error:
            refusal_for(error)  # That logs it.
            reading = None
        self.is_reading = False
        if self not in open_sockets:
            return
        if reading is None:
            await self.leave()
            await self.close(CLOSE_CODE_COME_BACK)
            return
        # A nudge that came meanwhile still stands.
        self.read_again_at = min(self.read_again_at, self.read_at + reading.good_for_seconds)
        if reading.frame != self.last_frame:
            self.last_frame = reading.frame
            await self._send(reading.frame)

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
