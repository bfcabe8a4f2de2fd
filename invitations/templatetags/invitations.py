from django import template
from django.conf import settings

from common import identity
from invitations import cookies, friends

register = template.Library()


@register.inclusion_tag("invitations/friends_note.html")
def friends_note(code: str = "") -> dict[str, object]:
    """Goes beside a link that a player may send on. A room's or a group's has a `code`."""
    is_closed = settings.BY_INVITATION
    lets_in = (
        is_closed and code and friends.welcoming().exists() and friends.invitation_behind(code)
    )
    return identity.for_templates() | {"is_closed": is_closed, "lets_in": bool(lets_in)}


@register.inclusion_tag("invitations/next_person.html", takes_context=True)
def next_person_note(context: template.RequestContext) -> dict[str, bool]:
    """Warns whoever starts afresh, if the next person could not come in by this browser's link."""
    link = cookies.invitation_in(context.request) if settings.BY_INVITATION else None
    return {"needs_a_link": settings.BY_INVITATION and (link is None or bool(link.ending))}
