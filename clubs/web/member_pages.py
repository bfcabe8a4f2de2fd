"""The pages that clubs and races share: one's own settings, and what to do about a member."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from clubs.groups.leaving import fellow_of
from clubs.models import Club, Member, Race
from clubs.web.forms import Context, members_page

LEAVERS_LISTED_FOR = timedelta(days=1)


@members_page("groups/settings.html")
def settings(request: HttpRequest, group: Club | Race, member: Member) -> Context:
    by_name, is_removed = group.members.order_by("key"), Q(state=Member.State.REMOVED)
    has_just_left = Q(left_at__gt=timezone.now() - LEAVERS_LISTED_FOR)
    return {
        "is_club": isinstance(group, Club),
        "other": None,  # Its forms are about nobody else.
        "members": by_name.active(),
        "gone": by_name.filter(is_removed | has_just_left) if member.leads else [],
    }


@members_page("groups/member.html")
def fellow(request: HttpRequest, group: Club | Race, member: Member, other_id: int) -> Context:
    other = fellow_of(member, other_id)
    is_blocked = member.player.blocks.filter(blocked=other.player_id).exists()
    return {"other": other, "is_blocked": is_blocked}
