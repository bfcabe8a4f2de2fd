"""The websocket of a seek. It keeps one seek alive, and closes when that is paired or ended.

A device that loses its network without closing the socket stays in the pool until the server's
keep-alive gives up on it, which can take about 50 seconds.
"""

from collections.abc import Collection, Sequence
from typing import Self

from django.conf import settings
from django.utils import timezone

from games.ops import metrics
from games.refusals import Refusal
from games.sockets.base import Socket, trusted
from ladder import replies, seeks
from ladder.models import Seek
from ladder.pools import Pools

DONE = 1000


class SeekSocket(Socket):
    """Who else is seeking has no version, so it is read at every check."""

    gauge = metrics.seek_sockets
    topics_at_once = 500
    check_seconds, alive_seconds = 1, 10
    trust_seconds = 0.5
    is_urgent = True
    version: replies.Reply | None

    @classmethod
    def admit(cls, sockets: Sequence[Self]) -> None:
        for socket in sockets:
            socket.topic = replies.topic_of(socket.player_id)
            if not settings.STRANGERS:
                socket.refuse(seeks.no_quick_match())
            elif not socket.player_id:
                socket.refuse(Refusal("forbidden", "Start a seek before opening its socket."))

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        news = news_for({socket.player_id for socket in sockets})
        for socket in sockets:
            if news[socket.player_id] == replies.IDLE:
                socket.trusted_at = 0  # Its guest may just have signed in, with the seek.
        for socket in trusted(sockets):
            if isinstance(reply := news[socket.player_id], Refusal):
                socket.refuse(reply)
            elif reply != socket.version:
                socket.version = reply
                socket.say_alive()
                if reply["status"] != "waiting":
                    socket.close(DONE)

    @classmethod
    def depart(cls, sockets: Sequence[Self]) -> None:
        # After a seek that was paired or ended, any that the player has is not this socket's.
        seeks.let_lapse([socket.player_id for socket in sockets if socket.close_code != DONE])

    def say_alive(self) -> None:
        self.say({"type": "seek", **(self.version or {})})

    def say_queued(self) -> None:
        """Its page polls until it hears of the seek."""


def news_for(player_ids: Collection[int]) -> dict[int, replies.Reply | Refusal]:
    """Keeps their seeks alive too. The queries are as many for a crowd as for one."""
    theirs = Seek.objects.prefetch_related("game").filter(player__in=player_ids)
    by_player = {seek.player_id: seek for seek in theirs}
    seeks.keep_alive(player_ids)
    pools, now = Pools.read(askers=player_ids), timezone.now()

    def news(player_id: int) -> replies.Reply | Refusal:
        seek = by_player.get(player_id)
        if seek and seek.has_a_place(now):
            return replies.waiting(seek, pools)
        if seek and seek.open_game:
            return replies.paired(seek.open_game)
        try:
            seeks.require_may_seek(player_id)
        except Refusal as refusal:
            return refusal
        slow = pools.slow.seeks_of(player_id)
        return replies.slow(slow[0], pools) if slow else replies.IDLE

    return {player_id: news(player_id) for player_id in player_ids}
