"""This app's parts of other apps' pages."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.players import find_player
from clubs.inbox import list_for_inbox
from clubs.models import Race, Standing
from clubs.tables import places_in_clubs
from common.wording import listed
from daily.models import Attempt
from games.models import Game
from games.stats.inbox import Inbox, ListedQuiz

register = template.Library()


@register.inclusion_tag("home/way_back.html", takes_context=True)
def way_back_to_group(context: template.RequestContext) -> dict[str, Any]:
    """For the pages to which someone may stray from a quiz or a race."""
    player = find_player(context.request)
    return {"inbox": Inbox(**list_for_inbox(player.pk)) if player else Inbox()}


@register.simple_tag
def group_of(game: Game) -> Race | None:
    """The race or quiz that a board or its second try came from, unless it has been deleted."""
    if not game.race_code:
        return None
    race = Race.objects.filter(code=game.race_code).select_related("quiz").first()
    return getattr(race, "quiz", race)


@register.inclusion_tag("club/places.html")
def club_places(attempt: Attempt) -> dict[str, Any]:
    places = places_in_clubs(attempt.player_id, attempt.game)
    return {"places": places, "day": attempt.challenge.date}


@register.filter
def nicknames(standings: Iterable[Standing]) -> SafeString:
    """As one value of a sentence."""
    markup = '<strong><bdi translate="no">{}</bdi></strong>'
    return SafeString(listed(format_html(markup, row.nickname) for row in standings))


@register.filter
def countdown(quiz: ListedQuiz) -> SafeString:
    """The time left, as one value of a sentence. The home page's script keeps it true."""
    markup = '<time datetime="{}" data-left>{}</time>'
    return format_html(markup, timezone.localtime(quiz.closes_at).isoformat(), quiz.time_left)
