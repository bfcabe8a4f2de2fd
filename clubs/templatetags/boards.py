"""The way back from a board, its review or a second try of it."""

from django import template

from clubs.models import Race
from games.models import Game

register = template.Library()


@register.simple_tag
def group_of(game: Game) -> Race | None:
    """The race or quiz that the game came from, unless it has been deleted."""
    if not game.race_code:
        return None
    race = Race.objects.filter(code=game.race_code).select_related("quiz").first()
    return getattr(race, "quiz", race)
