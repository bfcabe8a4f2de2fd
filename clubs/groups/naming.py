"""Giving names, reporting them to the moderators, and taking away those that they refuse."""

from itertools import count
from typing import Any

from django.db.models import Q

from accounts.models import Player
from chat.guards import require_free_of
from chat.models import Decision, Report
from chat.text import clean
from clubs.changing import acting, lock_groups
from clubs.models import Club, Member
from clubs.names import key_of, read_club_name, read_nickname
from games.models import Seat
from games.ops import throttle
from games.refusals import Refusal

NEUTRAL_CLUB_NAME = "Our club"
NEUTRAL_OPPONENT = "Club member"


def give_nickname(member: Member, nickname: str) -> None:
    """Saves the member. Their group must be locked."""
    require_not_refused(member.player_id, nickname)
    if _is_taken(member, nickname):
        raise Refusal("name_taken")
    member.nickname, member.key = nickname, key_of(nickname)
    member.save()


def _is_taken(member: Member, nickname: str) -> bool:
    others = Member.objects.active().filter(group=member.group_id).exclude(pk=member.pk)
    return others.filter(key=key_of(nickname)).exists()


def require_not_refused(player_id: int, name: str) -> None:
    upheld = Report.objects.filter(reported=player_id, status=Report.Status.UPHELD)
    if key_of(name) in map(key_of, upheld.values_list("name", flat=True)):
        raise Refusal("bad_request", "A moderator has taken that name away. Choose another.")


def change_nickname(member: Member, typed: str) -> None:
    nickname = read_nickname(typed)
    with acting(member):
        if nickname != member.nickname:
            _spend_a_change(member)
            give_nickname(member, nickname)


def rename_club(owner: Member, typed: str) -> None:
    name = read_club_name(typed)
    with acting(owner, as_leader=True):
        require_not_refused(owner.player_id, name)
        _spend_a_change(owner)
        Club.objects.filter(pk=owner.group_id).update(name=name)


def _spend_a_change(member: Member) -> None:
    """A name that keeps changing is a way to talk, so a mute stops it."""
    require_free_of(member.player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
    throttle.spend("renames", member.player_id)


def known_as(member: Member, club: Club) -> str:
    """In a challenge, where the two may know each other by nothing else."""
    return f"{member.nickname} ({club.name})"


def report(reporter: Member, named: Member, name: str, reason: str) -> None:
    """`name` is the nickname of `named`, or the name of the club that they own."""
    if named == reporter:
        raise Refusal("bad_request", "That name is yours. Change it instead.")
    which = {"reporter": reporter.player, "reported": named.player, "name": name}
    reason = clean(reason, "reason") if reason.strip() else ""
    with acting(reporter):
        if Report.objects.filter(status=Report.Status.OPEN, **which).exists():
            return
        throttle.spend("reports", reporter.player_id)
        Report.objects.create(
            kind=Report.Kind.NAME,
            room_code=reporter.group.code,
            reporter_name=reporter.player.name,
            reported_name=named.player.name,
            reason=reason,
            words={},
            **which,
        )


def take_away(player: Player | None, name: str, code: str, **kwargs: Any) -> None:
    """Wherever the player uses it. A club that they have since handed over loses it too."""
    theirs = Member.objects.filter(player__in=[player])
    was_there = Q(code=code) | Q(former_codes__code=code)
    clubs = Club.objects.filter(was_there | Q(members__in=theirs.filter(leads=True)), name=name)
    nicknamed = theirs.filter(key=key_of(name))
    club_ids = set(clubs.values_list("pk", flat=True))
    lock_groups([*club_ids, *nicknamed.values_list("group", flat=True)])

    for member in nicknamed:
        neutral = (f"Player {number}" for number in count(1))
        member.nickname = next(free for free in neutral if not _is_taken(member, free))
        member.key = key_of(member.nickname)
        member.save(update_fields=["nickname", "key"])
    Club.objects.filter(pk__in=club_ids).update(name=NEUTRAL_CLUB_NAME)
    for seats in (
        Seat.objects.filter(player__in=[player], known_as__startswith=f"{name} ("),
        Seat.objects.filter(
            player__memberships__group__in=club_ids, known_as__endswith=f" ({name})"
        ),
    ):
        seats.update(known_as=NEUTRAL_OPPONENT)
