from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()

_NAMES = {
    "app/page": "alerts",
    "groups/club": "club",
    "groups/entrance": "entrance",
    "practice-sync": "practice",
    "race/page": "race",
    "seek/page": "seek",
    "seek/review": "seek-bar",
    "seek/practice": "seek-bar",
    "seek/called-off": "requeue",
    "seek/rematch": "new-opponent",
}


@register.simple_tag(takes_context=True)
def script(context: template.Context, path: str) -> str:
    """For templates that still name a script by its source's path."""
    name = path.removeprefix("js/").removesuffix(".js")
    if name != "site":
        return format_html('<meta name="script" content="{}">', _NAMES.get(name, name))
    is_room = context.template is not None and context.template.name == "room/page.html"
    bundle = static("bundles/room.js" if is_room else "bundles/site.js")
    return format_html('<script type="module" src="{}"></script>', bundle)
