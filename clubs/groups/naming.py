"""Giving nicknames and clubs' names."""

from accounts.writing import are_alike, isolated, key_of
from chat.guards import require_free_of
from chat.models import Decision, Report
from clubs.changing import acting
from clubs.models import Club, Member
from clubs.names import read_club_name, read_nickname
from games.ops import throttle
from games.refusals import Refusal

_TAKEN = "Someone here already has that nickname, or one very like it. Choose another."


def give_nickname(member: Member, nickname: str) -> None:
    """Saves the member. Their group must be locked."""
    require_not_refused(member.player_id, nickname)
    if is_taken(member, nickname):
        raise Refusal("name_taken", _TAKEN)
    if member.nickname not in {"", nickname}:
        _spend_a_change(member)
    member.nickname, member.key = nickname, key_of(nickname)
    member.save()


def is_taken(member: Member, nickname: str) -> bool:
    others = Member.objects.active().filter(group=member.group_id).exclude(pk=member.pk)
    return any(are_alike(nickname, taken) for taken in others.values_list("nickname", flat=True))


def require_not_refused(player_id: int, name: str) -> None:
    upheld = Report.objects.filter(reported=player_id, status=Report.Status.UPHELD)
    if any(are_alike(name, refused) for refused in upheld.values_list("name", flat=True)):
        raise Refusal("bad_request", "A moderator has taken that name away. Choose another.")


def change_nickname(member: Member, typed: str) -> None:
    nickname = read_nickname(typed)
    with acting(member):
        if nickname != member.nickname:  # It stays theirs even if an older release let in a twin.
            give_nickname(member, nickname)


def rename_club(owner: Member, typed: str) -> None:
    name = read_club_name(typed)
    with acting(owner, as_leader=True):
        require_not_refused(owner.player_id, name)
        _spend_a_change(owner)
        Club.objects.filter(pk=owner.group_id).update(name=name, named_by=owner.player_id)


def _spend_a_change(member: Member) -> None:
    """A name that keeps changing is a way to talk, so a mute stops it."""
    require_free_of(member.player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
    throttle.spend("renames", member.player_id)


def known_as(member: Member, club: Club) -> str:
    """In a challenge, where the two may know each other by nothing else.

    Isolated once here, the names are safe in every sentence that a page or an alert makes.
    """
    return f"{isolated(member.nickname)} ({isolated(club.name)})"
