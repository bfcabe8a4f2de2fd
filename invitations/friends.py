"""A player's own link lets a friend in, if the invitation that they came by allows it."""

import re

from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.models import Club, Member
from games.codes import read_code
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import require_vacancy
from games.room.state import Room
from games.web.pages import LONGEST_PASTE
from games.web.responses import address_of
from invitations.models import Invitation

_PLAYERS_LINK = re.compile(r"/(g|club|race|quiz)/[^/]+/?")


def welcoming() -> QuerySet[Invitation]:
    return Invitation.objects.open().filter(allows_friends=True)


def code_in(request: HttpRequest) -> str | None:
    if request.path in {"/join", "/invite"}:
        return read_code(request.GET.get("code", "")[:LONGEST_PASTE])
    return read_code(request.path) if _PLAYERS_LINK.fullmatch(request.path) else None


def invitation_behind(code: str) -> Invitation | None:
    """The one that a friend would come in under, by this room's or group's code."""
    host = _host_of(code)
    theirs = welcoming().filter(admissions__player=host, admissions__shut_out_at=None)
    return theirs.first() if host else None


def try_code(request: HttpRequest, code: str) -> Invitation | None:
    """As `invitation_behind`, for an outsider. Every code that fails does so in the same way."""
    if not welcoming().exists():
        return None
    try:
        # Past the limit a right code fails too, or guessing codes would still pay.
        throttle.check("address_wrong_codes", address_of(request))
        if invitation := invitation_behind(code):
            return invitation
        throttle.spend("address_wrong_codes", address_of(request))
    except Refusal:
        pass
    return None


def _host_of(code: str) -> int | None:
    """Only while somebody new could join."""
    if leader := Member.objects.active().filter(group__code=code, leads=True).first():
        group = leader.group.specific
        return leader.player_id if isinstance(group, Club) or not group.has_closed else None
    try:
        room = Room.load(code)
        require_vacancy(room)
    except Refusal:
        return None
    return room.seats[0].player_id if room.traits.joinable else None
