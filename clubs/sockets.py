"""A race's socket. It sends the whole race whenever that changes, and reads nothing."""

from collections.abc import Sequence
from typing import Any, Self

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.changes import topic_of
from clubs.models import Member, Race
from clubs.race_overview import overview_of
from games.codes import read_code
from games.live import broadcast
from games.ops import metrics
from games.refusals import Refusal
from games.sockets.base import COME_BACK, Socket


class RaceSocket(Socket):
    """Its version is the race's overview, so it is read at every check."""

    gauge = metrics.race_sockets
    # So sixty guesses in a second cost a few readings.
    rest_seconds = 0.2
    check_seconds = alive_seconds = 5

    code: str
    member_id: int

    @classmethod
    def admit(cls, sockets: Sequence[Self]) -> None:
        """A wrong code and someone else's race are refused alike, so guessing tells nothing."""
        for socket in sockets:
            socket.code = read_code(socket.scope["url_route"]["kwargs"]["code"]) or ""
        theirs = (
            Member.objects.active()
            .in_races()
            .filter(
                player__in={socket.player_id for socket in sockets},
                group__code__in={socket.code for socket in sockets},
            )
        )
        members = {row[1:]: row[0] for row in theirs.values_list("pk", "player", "group__code")}
        for socket in sockets:
            if member_id := members.get((socket.player_id, socket.code)):
                socket.member_id, socket.role = member_id, f"member.{member_id}"
                socket.topic = topic_of(socket.code)
            else:
                socket.refuse(Refusal("not_a_member", _("Join this race first.")))

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        race = Race.objects.filter(code=sockets[0].code).first()
        overview = overview_of(race) if race else None
        for socket in sockets:
            if overview is None or socket.member_id not in overview.games:
                socket.close(COME_BACK)
            elif overview != socket.version:
                socket.version = overview
                socket.say({"type": "race", "race": overview.view_for(socket.member_id)})


def dismiss(
    player: Player, only: str | None = None, keep: str | None = None, **kwargs: Any
) -> None:
    """By member, because a socket that was opened by a guest outlasts their signing in."""
    theirs = player.memberships.active().in_races()
    broadcast.dismiss([f"member.{pk}" for pk in theirs.values_list("pk", flat=True)], only, keep)
