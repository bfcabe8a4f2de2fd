"""Giving nicknames and clubs' names."""

from chat.guards import require_free_of
from chat.models import Decision, Report
from clubs.changing import acting
from clubs.models import Club, Member
from clubs.names import key_of, read_club_name, read_nickname
from games.ops import throttle
from games.refusals import Refusal


def give_nickname(member: Member, nickname: str) -> None:
    """Saves the member. Their group must be locked."""
    require_not_refused(member.player_id, nickname)
    if is_taken(member, nickname):
        raise Refusal("name_taken")
    if member.nickname not in {"", nickname}:
        _spend_a_change(member)
    member.nickname, member.key = nickname, key_of(nickname)
    member.save()


def is_taken(member: Member, nickname: str) -> bool:
    others = Member.objects.active().filter(group=member.group_id).exclude(pk=member.pk)
    return others.filter(key=key_of(nickname)).exists()


def require_not_refused(player_id: int, name: str) -> None:
    upheld = Report.objects.filter(reported=player_id, status=Report.Status.UPHELD)
    if key_of(name) in map(key_of, upheld.values_list("name", flat=True)):
        raise Refusal("bad_request", "A moderator has taken that name away. Choose another.")


def change_nickname(member: Member, typed: str) -> None:
    nickname = read_nickname(typed)
    with acting(member):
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
    """In a challenge, where the two may know each other by nothing else."""
    return f"{member.nickname} ({club.name})"
