"""The guided game's script, for its page."""

from typing import Any

import msgspec
from django import template

from games.models import Game
from games.web.lesson import found_early, steps_of
from solver.examples import examples_in

register = template.Library()


@register.simple_tag
def lesson_script(game: Game) -> dict[str, Any]:
    steps = steps_of(examples_in(game.language).lesson)
    return {"steps": msgspec.to_builtins(steps), "found_early": found_early()}
