"""From a code to a club or a race, and from a player to theirs."""

from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from clubs.models import RACE_LIFETIME, Club, Member, Race
from games.codes import read_code
from games.ops import throttle
from games.refusals import Refusal

G = TypeVar("G", bound=Club | Race)

# A club offers a race for this long after it was made, or its last round began.
OFFERED_FOR = timedelta(hours=1)
_NOT_FOUND = {
    "club": "No club has this code. It may have been deleted, or been given a new link.",
    "race": "No race has this code. Check it with the host.",
}


def find(kind: type[G], typed: str, player: Player | None, address: str) -> tuple[G, Member | None]:
    """The group, and the player's place in it if they have one."""
    code, groups = read_code(typed) or "", kind._default_manager
    theirs = Member.objects.active().filter(player__in=[player])
    formerly = groups.filter(former_codes__code=code, pk__in=theirs.values("group"))
    group: Any = groups.filter(code=code).first() or formerly.first()
    if group is None:
        throttle.spend("address_wrong_codes", address)
        raise Refusal("not_found", _NOT_FOUND[kind.noun])
    if member := theirs.filter(group=group).first():
        member.group = group
    else:  # Past the limit a right code is refused too, or guessing codes would still pay.
        throttle.check("address_wrong_codes", address)
    return group, member


def path_of(code: str, player: Player | None, address: str) -> str | None:
    for kind in (Club, Race):
        if code.startswith(kind.initial):
            return find(kind, code, player, address)[0].get_absolute_url()
    return None


def races_on_offer() -> QuerySet[Race]:
    """A club offers a race only while one of its members is the host."""
    hosts = Member.objects.filter(
        group=OuterRef("pk"),
        leads=True,
        player__memberships__group=OuterRef("for_club"),
        player__memberships__state=Member.State.ACTIVE,
    )
    return Race.objects.filter(Exists(hosts), active_at__gt=timezone.now() - OFFERED_FOR)


def groups_of(player: Player) -> list[Member]:
    """Their clubs, and their races that have not closed. Each says whether it `has_a_race`."""
    theirs = Member.objects.active().filter(player=player.pk)
    if not theirs.exists():  # Most players have none, and the full query is slow to build.
        return []
    its_races = races_on_offer().filter(for_club=OuterRef("group"))
    open_since = timezone.now() - RACE_LIFETIME
    return list(
        theirs.filter(Q(group__race__active_at__gt=open_since) | Q(group__club__isnull=False))
        .annotate(has_a_race=Exists(its_races))
        .select_related("group__club", "group__race")
        .order_by("-joined_at")
    )


def usual_nickname(player: Player | None, club_id: int | None = None) -> str:
    """To fill a form with: the one that they have in that club, or else their latest."""
    theirs = Member.objects.active().filter(player__in=[player]).order_by("-joined_at")
    member = theirs.filter(group__in=[club_id]).first() or theirs.first()
    return member.nickname if member else ""
