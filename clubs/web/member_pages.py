"""The pages that clubs and races share: one's own settings, and what to do about a member."""

from django.http import HttpRequest

from clubs.groups.leaving import fellow_of
from clubs.models import Club, Member, Race
from clubs.web.forms import Context, members_page


@members_page("groups/settings.html")
def settings(request: HttpRequest, group: Club | Race, member: Member) -> Context:
    by_name = group.members.order_by("key")
    return {
        "is_club": isinstance(group, Club),
        "members": by_name.active(),
        "removed": by_name.filter(state=Member.State.REMOVED) if member.leads else [],
    }


@members_page("groups/member.html")
def fellow(request: HttpRequest, group: Club | Race, member: Member, other_id: int) -> Context:
    other = fellow_of(member, other_id)
    is_blocked = member.player.blocks.filter(blocked=other.player_id).exists()
    return {"other": other, "is_blocked": is_blocked}
