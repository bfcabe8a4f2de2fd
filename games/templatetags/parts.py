"""Small parts that any app's page may have."""

from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.clock import DAYS, TimeControl
from games.offer import (
    full_label,
    is_foreign,
    is_offered,
    label_beside_classic,
    label_of,
    needs_naming,
    offered_languages,
)
from games.web.links import reach_of
from solver.word_sets import LENGTHS, languages

register = template.Library()
register.filter(is_foreign)
register.filter(is_offered)
register.filter(full_label)
register.filter(label_beside_classic)
register.filter(label_of)
register.filter(needs_naming)


@register.filter
def starting_time(clock: TimeControl) -> str:
    minutes, seconds = divmod(clock.seconds, 60)
    return _seconds(clock.seconds) if seconds else _("%(minutes)s min") % {"minutes": minutes}


@register.filter
def clock_label(clock: TimeControl) -> str:
    """As in "5 min + 10 s"."""
    start = starting_time(clock)
    return f"{start} + {_seconds(clock.increment)}" if clock.increment else start


def _seconds(seconds: int) -> str:
    return _("%(seconds)s s") % {"seconds": seconds}


@register.simple_tag
def countdown(deadline: datetime, time_left: str) -> str:
    """The time left, as a value for a sentence. The home page's script keeps it up to date."""
    return format_html('<time datetime="{}" data-left>{}</time>', deadline.isoformat(), time_left)


@register.inclusion_tag("parts/link_note.html", takes_context=True)
def reach_note(context: template.RequestContext) -> dict[str, Any]:
    """Goes beside a link that not every device can open."""
    return {"reach": reach_of(context.request), "is_configured": bool(settings.PUBLIC_ORIGIN)}


@register.inclusion_tag("parts/days_select.html")
def days_select(chosen: str | None = None) -> dict[str, Any]:
    """A challenge's time for each move. Days are text here, as a form sends them back."""
    return {"offered": [str(days) for days in DAYS], "chosen": "3" if chosen is None else chosen}


@register.simple_tag
def has_languages() -> bool:
    """Whether there is a choice of them."""
    return len(offered_languages()) > 1


@register.inclusion_tag("parts/word_selects.html")
def word_selects(language: str, length: int | str | None = None, kept: str = "") -> dict[str, Any]:
    """A form's language and length, each where it has a choice of them.

    What is being edited may stay in its language, `kept`, though that is no longer on offer.
    """
    listed = offered_languages() | ({kept: languages()[kept]} if kept in languages() else {})
    lengths = [str(one) for one in LENGTHS] if length else []
    chosen = {"language": language, "length": str(length)}
    return {"languages": [*listed.values()], "lengths": lengths, "chosen": chosen}
