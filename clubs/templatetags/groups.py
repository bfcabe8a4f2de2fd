"""This app's parts of other apps' pages."""

from typing import Any

from django import template

from accounts.players import find_player
from clubs.inbox import list_for_inbox
from clubs.tables import places_in_clubs
from daily.models import Attempt
from games.stats.inbox import Inbox

register = template.Library()


@register.inclusion_tag("home/way_back.html", takes_context=True)
def way_back_to_group(context: template.RequestContext) -> dict[str, Any]:
    """For the pages to which someone may stray from a quiz or a race."""
    player = find_player(context.request)
    return {"inbox": Inbox(**list_for_inbox(player.pk)) if player else Inbox()}


@register.inclusion_tag("club/places.html")
def club_places(attempt: Attempt) -> dict[str, Any]:
    places = places_in_clubs(attempt.player_id, attempt.game)
    return {"places": places, "day": attempt.challenge.date}
