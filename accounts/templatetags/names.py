"""`|isolated` is for a name where `<bdi>` cannot go, as in a title."""

from django import template

from accounts import guest_names
from accounts.names import is_chosen, isolated

register = template.Library()
register.filter(isolated)
register.filter(is_chosen)


@register.simple_tag
def guest_prefix() -> str:
    return guest_names.for_this_page().guest
