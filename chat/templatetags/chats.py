"""Chat's parts of the room, the home page and profiles."""

from typing import Any

from django import template
from django.conf import settings

from accounts.models import Player
from accounts.players import find_player
from chat import phrases
from chat.models import ChatOff
from chat.preferences import seats_facing, still_reportable
from chat.restrictions import notices_for
from chat.text import LONGEST

register = template.Library()

ROOMS_LISTED = 10


@register.simple_tag
def quick_phrases() -> list[str]:
    return phrases.on_offer()


@register.simple_tag
def longest_text() -> int:
    return LONGEST


@register.inclusion_tag("chat/sanctions.html")
def sanction_notices(player: Player | None) -> dict[str, Any]:
    in_force, lifted = notices_for(player.pk) if player else ([], [])
    return {"notices": in_force + lifted}


@register.inclusion_tag("chat/preferences.html")
def chat_preferences(player: Player) -> dict[str, Any]:
    return {
        "site_chat": settings.CHAT,
        "off": ChatOff.objects.filter(player=player).exists(),
        "blocks": player.blocks.select_related("blocked__user"),
        "recent": still_reportable(player)[:ROOMS_LISTED],
        "kept_days": settings.CHAT_KEPT_DAYS,
        "evidence_days": settings.EVIDENCE_KEPT_DAYS,
    }


@register.inclusion_tag("chat/report_or_block.html", takes_context=True)
def report_or_block(context: template.Context, other: Player | None) -> dict[str, Any]:
    """On the profile of `other`, for a visitor who has played them or blocked them."""
    request = context["request"]
    player = find_player(request)
    if player is None or other is None:
        return {"other": None}
    blocked = player.blocks.filter(blocked=other).exists()
    # Having met under nicknames must not show whose profile is behind one.
    openly = {"player": other, "known_as": ""}
    met = seats_facing(player).filter(**openly).exists()
    if not (met or player.blocks.filter(blocked=other, known_as="").exists()):
        return {"other": None}
    return {
        "other": other,
        "blocked": blocked,
        "site_chat": settings.CHAT,
        "recent": still_reportable(player).filter(**openly)[:ROOMS_LISTED],
        "kept_days": settings.CHAT_KEPT_DAYS,
        "here": request.path,
    }
