"""The websocket of a seek. It keeps one seek alive, and closes when that is paired or ended."""

import time
from contextlib import suppress
from typing import Any, cast

from django.db import Error as DatabaseError
from django.urls import path

from games.live.broadcast import Event
from games.ops import metrics
from games.sockets.base import GroupConsumer, admit_player
from games.sockets.errors import refusal_for
from games.sockets.workers import in_worker
from ladder.seeks import seeking
from ladder.seeks.news import CLOSE_CODE_DONE, Listener, News, news_for, refused
from ladder.seeks.replies import group_of

# The latest frame is sent again this often, so that a page can tell a dead socket from a quiet one.
REPEAT_SECONDS = 10

# Those of this process that still wait.
open_sockets: set["SeekConsumer"] = set()
metrics.seek_sockets.set_function(lambda: len(open_sockets))


def _admit(session_key: str | None) -> Listener:
    player_id = admit_player(session_key, "Start a seek before opening its socket.")
    return Listener(player_id, session_key or "")


class SeekConsumer(GroupConsumer):
    listener: Listener | None = None
    # Its seek was paired or ended, so any that the player has now is not its own.
    is_done = False
    last_frame = ""
    repeat_at = 0.0

    async def connect(self) -> None:
        """It does not queue at the door, because a seek that waited there would lapse."""
        await self.accept()
        try:
            self.listener = listener = await in_worker(_admit, self.session_key)
            # Join before reading, so that no pairing can fall between the two.
            await self.join(group_of(listener.player_id))
            news = (await in_worker(news_for, [listener]))[listener]
        except Exception as error:
            news = refused(refusal_for(error))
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
                await in_worker(seeking.let_lapse, self.listener.player_id)
        await super().leave()


websocket_urlpatterns: list[Any] = [path("ws/seek", cast(Any, SeekConsumer.as_asgi()))]
