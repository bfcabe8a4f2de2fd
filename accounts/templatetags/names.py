"""`|isolated` is for a name where `<bdi>` cannot go, as in a title."""

from django import template

from accounts.names import is_chosen, isolated

register = template.Library()
register.filter(isolated)
register.filter(is_chosen)
