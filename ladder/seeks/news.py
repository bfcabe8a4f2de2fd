"""What the sockets of seeks should be told, as the database has it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live.broadcast import encode
from games.refusals import Refusal
from games.sockets.base import CLOSE_CODE_COME_BACK
from ladder.models.seeks import Seek
from ladder.seeks import replies, seeking
from ladder.seeks.pools import Pools

CLOSE_CODE_DONE = 1000


@dataclass(frozen=True)
class Listener:
    player_id: int
    session_key: str


@dataclass(frozen=True)
class News:
    frame: str
    # Given if there will be no more.
    close_code: int | None = None


def refused(refusal: Refusal) -> News:
    return News(encode({"type": "error", "error": refusal.as_json()}), 4000 + refusal.status)


def news_for(listeners: Collection[Listener]) -> dict[Listener, News]:
    """Keeps their seeks alive too. The queries are as many for a crowd as for one."""
    keys = {listener.session_key for listener in listeners}
    sessions = Session.objects.filter(pk__in=keys).values_list("pk", flat=True)
    seeks = Seek.objects.prefetch_related("game").filter(
        player__in={x.player_id for x in listeners}
    )
    # In this order, because signing in replaces the session before it moves the guest's seek.
    by_player = {seek.player_id: seek for seek in seeks}
    lasting = set(sessions)
    seeking.keep_alive({x.player_id for x in listeners if x.session_key in lasting})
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
            seeking.require_may_seek(listener.player_id)
        except Refusal as refusal:
            return refused(refusal)
        return News(replies.as_frame(replies.IDLE), CLOSE_CODE_DONE)

    return {listener: news(listener) for listener in listeners}
