"""Leaving a group, and what its leader can do about who is in it."""

from django.utils import timezone

from clubs.changing import acting
from clubs.dailies import weeks
from clubs.groups.joining import save_with_new_code
from clubs.groups.meeting import call_off_challenges
from clubs.models import Club, Member
from clubs.races import boards
from games.ops import throttle
from games.refusals import Refusal


def fellow_of(member: Member, other_id: int) -> Member:
    """Only the leader can name someone who has gone, so that leaving escapes nothing."""
    everyone = Member.objects.filter(group=member.group_id)
    fellows = everyone if member.leads else everyone.active()
    if other := fellows.filter(pk=other_id).select_related("player").first():
        return other
    raise Refusal("not_found", f"That player is no longer in this {member.group.specific.noun}.")


def leave(member: Member) -> None:
    with acting(member):
        depart(member, Member.State.LEFT)


def remove(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        other = fellow_of(leader, other_id)
        if other == leader:
            raise Refusal("bad_request", "You cannot remove yourself. Leave instead.")
        depart(other, Member.State.REMOVED)


def let_back_in(leader: Member, other_id: int) -> None:
    """They may then join again, by the link."""
    with acting(leader, as_leader=True):
        removed = leader.group.members.filter(pk=other_id, state=Member.State.REMOVED)
        removed.update(state=Member.State.LEFT)


def depart(member: Member, state: Member.State) -> None:
    """Whoever has been there longest takes over from a leader. The group must be locked."""
    led = member.leads
    member.state, member.left_at, member.leads = state, timezone.now(), False
    member.save()
    weeks.end_stays(member)
    boards.withdraw(member.entries.all())
    if state == Member.State.REMOVED and isinstance(club := member.group.specific, Club):
        call_off_challenges(member, club)

    remaining = Member.objects.active().filter(group=member.group_id)
    if (heir := remaining.order_by("joined_at", "pk").first()) is None:
        # An empty race is left to end, so that its boards come to show their word.
        Club.objects.filter(pk=member.group_id).delete()
    elif led:
        remaining.filter(pk=heir.pk).update(leads=True)


def hand_over(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        heir = fellow_of(leader, other_id)
        if not heir.is_active:
            raise Refusal("not_available", "That player has gone.")
        Member.objects.filter(pk=leader.pk).update(leads=False)
        Member.objects.filter(pk=heir.pk).update(leads=True)


def replace_link(club: Club, owner: Member) -> None:
    with acting(owner, as_leader=True):
        throttle.spend("clubs", owner.player_id)
        club.refresh_from_db()
        club.former_codes.create(code=club.code)
        save_with_new_code(club)


def delete_club(club: Club, owner: Member) -> None:
    with acting(owner, as_leader=True):
        club.delete()
