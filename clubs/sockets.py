"""A race's websocket. It sends the whole race whenever that changes, and reads nothing.

A process reads a race once for all its sockets, and no more often than every `INTERVAL`. So sixty
guesses in a second cost a few readings, and not 3,600.
"""

import secrets
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, cast

from django.db import transaction
from django.urls import path

from accounts.models import Player
from clubs.changes import take_changed
from clubs.models import Member, Race
from clubs.race_overview import Overview, overview_of
from clubs.rounds import close_finished
from games.codes import read_code
from games.live import broadcast
from games.ops import metrics
from games.refusals import Refusal
from games.sockets.base import ALIVE, CLOSE_CODE_COME_BACK, GroupConsumer, admit_player
from games.sockets.workers import in_worker

INTERVAL = timedelta(milliseconds=200)
# With no nudge a race is still read this often, in case one was lost. Something is then sent, so
# that a page can tell a dead socket from a quiet one.
REREAD_SECONDS = 5

NOT_IN_IT = "Join this race first."
_THIS_PROCESS = secrets.token_hex(8)


@dataclass
class Audience:
    sockets: set["RaceConsumer"] = field(default_factory=set)
    # By `time.monotonic`.
    read_again_at: float = 0


_audiences: dict[str, Audience] = {}
metrics.race_sockets.set_function(lambda: sum(len(a.sockets) for a in list(_audiences.values())))


def _layer_group(code: str) -> str:
    return f"race.{code}"


def _admit(session_key: str | None, code: str) -> int:
    """A wrong code and a race that they are not in are refused alike, so guessing tells nothing."""
    theirs = Member.objects.active().filter(player=admit_player(session_key, NOT_IN_IT))
    if member := theirs.filter(group__race__code=code).first():
        return member.pk
    raise Refusal("not_a_member", NOT_IN_IT)


def _read(code: str) -> Overview | None:
    race = Race.objects.filter(code=code).first()
    return overview_of(race) if race else None


class RaceConsumer(GroupConsumer):
    code = ""
    member_id = 0
    last_sent: Overview | None = None

    async def enter(self) -> None:
        self.code = read_code(self.scope["url_route"]["kwargs"]["code"]) or ""
        self.member_id = await in_worker(_admit, self.session_key, self.code)
        await self.join(_layer_group(self.code))
        _audiences.setdefault(self.code, Audience()).sockets.add(self)
        _mark_stale(self.code)

    async def race_nudge(self, event: broadcast.Event) -> None:
        if event["process"] != _THIS_PROCESS:
            _mark_stale(self.code)

    async def race_dismiss(self, event: broadcast.Event) -> None:
        if event["member"] == self.member_id:
            await self._ask_to_come_back()

    async def show(self, overview: Overview | None) -> None:
        if overview is None or self.member_id not in overview.games:
            await self._ask_to_come_back()
        elif overview == self.last_sent:
            await self.send(ALIVE)
        else:
            self.last_sent = overview
            frame = {"type": "race", "race": overview.view_for(self.member_id)}
            await self.send(broadcast.encode(frame))

    async def _ask_to_come_back(self) -> None:
        """The next socket is admitted afresh, as whoever the browser now is, or is told why not."""
        await self.leave()
        await self.close(CLOSE_CODE_COME_BACK)

    async def leave(self) -> None:
        if audience := _audiences.get(self.code):
            audience.sockets.discard(self)
            if not audience.sockets:
                del _audiences[self.code]
        await super().leave()


def _mark_stale(code: str) -> None:
    if audience := _audiences.get(code):
        audience.read_again_at = 0


async def send_news() -> None:
    changed = take_changed()
    for code in changed:
        _mark_stale(code)
    nudge = {"type": "race.nudge", "process": _THIS_PROCESS}
    await broadcast.deliver([(_layer_group(code), nudge) for code in changed])
    for code, audience in list(_audiences.items()):
        if time.monotonic() >= audience.read_again_at:
            audience.read_again_at = time.monotonic() + REREAD_SECONDS
            # One that comes during the reading may not be in it, and will have its own.
            listening = set(audience.sockets)
            overview = await in_worker(_read, code)
            for socket in listening & audience.sockets:
                await socket.show(overview)


async def sweep() -> None:
    await in_worker(close_finished)


def dismiss(player: Player, **kwargs: Any) -> None:
    """On signing out. Those of the player's browsers that are still signed in come back."""
    theirs = player.memberships.active().filter(group__race__isnull=False)
    events = {
        _layer_group(code): {"type": "race.dismiss", "member": member}
        for member, code in theirs.values_list("pk", "group__code")
    }
    transaction.on_commit(lambda: broadcast.send(events), robust=True)


websocket_urlpatterns: list[Any] = [path("ws/races/<str:code>", cast(Any, RaceConsumer.as_asgi()))]
