"""The lines on other pages that lead a guest to linking a device."""

from typing import Any

from django import template

from accounts.devices import other_devices
from accounts.models import Player
from accounts.players import LINKS_KEY, guest_in, guests_in
from accounts.user_agents import is_in_an_app
from games.stats.inbox import inbox_of

register = template.Library()


@register.inclusion_tag("devices/room_offer.html", takes_context=True)
def device_offer(context: template.RequestContext, slow: object = False) -> dict[str, Any]:
    """For a game's page, in a chat app's own browser, or anywhere if the game is `slow`."""
    in_app = _in_app(context)
    return {"in_app": in_app, "is_offered": (in_app or slow) and _is_only_here(context)}


@register.inclusion_tag("devices/home_offer.html", takes_context=True)
def home_device_offer(context: template.RequestContext, player: Player | None) -> dict[str, Any]:
    """The way out of a chat app's own browser, and the way into an installed app that is empty.

    Nothing else would tell of the games of a guest that this browser has set aside.
    """
    session = context.request.session
    set_aside = guests_in(session)[1:] if LINKS_KEY in session else []
    return {
        "in_app": player and _in_app(context) and _is_only_here(context),
        "is_new": player is None,
        "waiting": [guest for guest in set_aside if inbox_of(guest).has_games],
    }


@register.inclusion_tag("devices/profile_line.html", takes_context=True)
def linked_devices(context: template.RequestContext, player: Player | None) -> dict[str, Any]:
    """For a player's own profile. It is empty for an account."""
    session = context.request.session
    others = other_devices(session, player).count() if player and player.is_linked else 0
    return {"player": player, "others": others, "set_aside": guests_in(session)[1:]}


def _is_only_here(context: template.RequestContext) -> bool:
    """No other device has their games, and no account. A visitor's first game will be the same."""
    request = context.request
    if request.user.is_authenticated:
        return False
    guest = guest_in(request.session)
    return not (guest and guest.is_linked and other_devices(request.session, guest).exists())


def _in_app(context: template.RequestContext) -> bool:
    return is_in_an_app(context.request.headers.get("User-Agent", ""))
