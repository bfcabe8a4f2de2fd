"""This app's parts of the home page and of the dailies' pages."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from accounts.models import Player
from clubs.membership import groups_of
from clubs.models import Club
from clubs.tables import places_in_clubs
from daily.models import Attempt

MOST_RACES_LISTED = 3

register = template.Library()
register.filter(ordinal)


@register.inclusion_tag("home/groups.html")
def groups_card(player: Player | None) -> dict[str, Any]:
    theirs = groups_of(player) if player else []
    clubs = [member for member in theirs if isinstance(member.group.specific, Club)]
    races = [member.group.specific for member in theirs if member not in clubs]
    return {"clubs": clubs, "races": races[:MOST_RACES_LISTED]}


@register.inclusion_tag("club/places.html")
def club_places(attempt: Attempt) -> dict[str, Any]:
    places = places_in_clubs(attempt.player_id, attempt.game)
    return {"places": places, "day": attempt.challenge.date}
