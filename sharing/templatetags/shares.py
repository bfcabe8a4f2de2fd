"""A result's link for the pages of the apps below, and its clues as tiles."""

from django import template
from django.utils.translation import pgettext_lazy

from games.models import Game
from games.templatetags.tiles import COLOUR_MARKS
from games.web.links import shared_origin_of
from sharing import links

register = template.Library()

_SPOKEN = {
    "g": pgettext_lazy("a tile with no letter, read aloud", "placed"),
    "y": pgettext_lazy("a tile with no letter, read aloud", "elsewhere"),
    "-": pgettext_lazy("a tile with no letter, read aloud", "missing"),
}


@register.simple_tag(takes_context=True)
def result_link(context: template.RequestContext, game: Game) -> str:
    """For a game that has one player."""
    return shared_origin_of(context.request) + links.path_of(game.code, 0)


@register.filter
def marks(clue: str) -> list[str]:
    return [COLOUR_MARKS[colour] for colour in clue]


@register.filter
def spoken(clue: str) -> str:
    return ", ".join(str(_SPOKEN[colour]) for colour in clue)
