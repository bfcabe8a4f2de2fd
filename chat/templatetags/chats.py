"""Chat's parts of the home page and the profile."""

from typing import Any

from django import template
from django.conf import settings

from accounts.models import Player
from chat.models import ChatOff, Decision

register = template.Library()


@register.inclusion_tag("chat/sanctions.html")
def sanction_notices(player: Player | None) -> dict[str, Any]:
    return {"sanctions": Decision.objects.filter(player=player).in_force() if player else []}


@register.inclusion_tag("chat/preferences.html")
def chat_preferences(player: Player) -> dict[str, Any]:
    return {
        "off": ChatOff.objects.filter(player=player).exists(),
        "blocks": player.blocks.select_related("blocked__user"),
        "kept_days": settings.CHAT_KEPT_DAYS,
        "evidence_days": settings.EVIDENCE_KEPT_DAYS,
    }
