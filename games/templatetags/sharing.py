"""The note beside a link that not every device can open."""

from typing import Any

from django import template
from django.conf import settings

from games.web.sharing import reach_of

register = template.Library()


@register.inclusion_tag("parts/reach.html", takes_context=True)
def reach_note(context: template.RequestContext) -> dict[str, Any]:
    return {"reach": reach_of(context.request), "is_configured": bool(settings.PUBLIC_ORIGIN)}
