"""The websocket of a seek. It keeps one seek alive, and closes when that is paired or ended.

A device that loses its network without closing the socket stays in the pool until the server's
keep-alive gives up on it, which can take about 50 seconds.
"""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.urls import path
from django.utils import timezone

from games.live.broadcast import Event, encode
from games.ops import metrics
from games.refusals import Refusal
from games.sockets.base import CLOSE_CODE_COME_BACK, GroupConsumer, admit_player
from games.sockets.errors import refusal_for
from games.sockets.workers import in_worker
from ladder import replies, seeks
from ladder.models import Seek
from ladder.pools import Pools

CLOSE_CODE_DONE = 1000
# The latest frame is sent again this often, so that a page can tell a dead socket from a quiet one.
REPEAT_SECONDS = 10

# Those of this process that still wait.
open_sockets: set["SeekConsumer"] = set()
metrics.seek_sockets.set_function(lambda: len(open_sockets))


@dataclass(frozen=True)
class Listener:
    player_id: int
    session_key: str


@dataclass(frozen=True)
class News:
    frame: str
    # Given if there will be no more.
    close_code: int | None = None


class SeekConsumer(GroupConsumer):
    listener: Listener | None = None
    # Its seek was paired or ended, so any that the player has now is not its own.
    is_done = False
    last_frame = ""
    repeat_at = 0.0

    async def connect(self) -> None:
        """It does not queue to be let in, because a seek that waited there would lapse."""
        await self.accept()
        try:
            self.listener = listener = await in_worker(_admit, self.session_key)
            # Join before reading, so that no pairing can fall between the two.
            await self.join(replies.group_of(listener.player_id))
            news = (await in_worker(news_for, [listener]))[listener]
        except Exception as error:
            news = _refused(refusal_for(error))
        open_sockets.add(self)
        await self.tell(news)

    async def seek_paired(self, event: Event) -> None:
        await self.tell(News(event["text"], CLOSE_CODE_DONE))

    async def tell(self, news: News) -> None:
        if self not in open_sockets:
            return
        if news.close_code:
            open_sockets.discard(self)
        self.is_done = news.close_code == CLOSE_CODE_DONE
        if news.frame and (news.frame != self.last_frame or time.monotonic() >= self.repeat_at):
            self.last_frame, self.repeat_at = news.frame, time.monotonic() + REPEAT_SECONDS
            await self.send(news.frame)
        if news.close_code:
            await self.close(news.close_code)

    async def leave(self) -> None:
        open_sockets.discard(self)
        if self.listener and not self.is_done:
            with suppress(DatabaseError):  # Then the seek lapses when its lease is up.
                await in_worker(seeks.let_lapse, self.listener.player_id)
        await super().leave()


def _admit(session_key: str | None) -> Listener:
    player_id = admit_player(session_key, "Start a seek before opening its socket.")
    return Listener(player_id, session_key or "")


def news_for(listeners: Collection[Listener]) -> dict[Listener, News]:
    """Keeps their seeks alive too. The queries are as many for a crowd as for one."""
    keys = {listener.session_key for listener in listeners}
    sessions = Session.objects.filter(pk__in=keys).values_list("pk", flat=True)
    theirs = Seek.objects.prefetch_related("game").filter(
        player__in={x.player_id for x in listeners}
    )
    # In this order, because signing in replaces the session before it moves the guest's seek.
    by_player = {seek.player_id: seek for seek in theirs}
    lasting = set(sessions)
    seeks.keep_alive({x.player_id for x in listeners if x.session_key in lasting})
    pools, now = Pools.read(askers=by_player.keys()), timezone.now()

    def news(listener: Listener) -> News:
        if listener.session_key not in lasting:
            return News("", CLOSE_CODE_COME_BACK)
        seek = by_player.get(listener.player_id)
        if seek and seek.has_a_place(now):
            return News(replies.as_frame(replies.waiting(seek, pools)))
        if seek and seek.open_game:
            return News(replies.as_frame(replies.paired(seek.open_game)), CLOSE_CODE_DONE)
        try:
            seeks.require_may_seek(listener.player_id)
        except Refusal as refusal:
            return _refused(refusal)
        return News(replies.as_frame(replies.IDLE), CLOSE_CODE_DONE)

    return {listener: news(listener) for listener in listeners}


def _refused(refusal: Refusal) -> News:
    return News(encode({"type": "error", "error": refusal.as_json()}), 4000 + refusal.status)


websocket_urlpatterns: list[Any] = [path("ws/seek", cast(Any, SeekConsumer.as_asgi()))]
