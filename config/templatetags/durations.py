"""In place of Django's `timeuntil`, which rounds a wait down: `moment|time_left:now`."""

from datetime import datetime

from django import template

from common.durations import left_in_words, wait_in_words

register = template.Library()


@register.filter
def time_left(deadline: datetime, now: datetime) -> str:
    return left_in_words(deadline - now)


@register.filter
def time_to_wait(moment: datetime, now: datetime) -> str:
    return wait_in_words(moment - now)
