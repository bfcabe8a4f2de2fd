"""What every template has without loading it, beside Django's tags for translation."""

from datetime import date, datetime

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language

from common import wording

register = template.Library()
register.filter(wording.listed)
register.filter(wording.figure)
register.filter(wording.in_words)
register.filter(wording.ordinal)
register.filter(wording.language_name)
register.filter(wording.own_name)
register.simple_tag(wording.colon)


@register.filter
def written(day: date | None, form: str = "date") -> str:
    """For a date that a player reads. Django's `date` keeps the English order in any language."""
    return wording.written_date(day, form) if day else ""


@register.filter
def ago(moment: datetime) -> str:
    """In place of Django's `timesince`, whose words do not suit "ago" in every language."""
    return wording.ago(timezone.now() - moment)


@register.filter
def time_left(deadline: datetime, now: datetime) -> str:
    """In place of Django's `timeuntil`, which rounds a wait down."""
    return wording.left_in_words(deadline - now)


@register.filter
def time_to_wait(moment: datetime, now: datetime) -> str:
    return wording.wait_in_words(moment - now)


@register.simple_tag
def bundle(name: str) -> str:
    """A page's scripts, after their messages in the page's language."""
    scripts = format_html('<script type="module" src="{}"></script>', static(f"bundles/{name}.js"))
    if (language := get_language()) == settings.LANGUAGE_CODE:
        return scripts
    messages = static(f"messages/{language}/{name}.js")
    return format_html('<script defer src="{}"></script>{}', messages, scripts)
