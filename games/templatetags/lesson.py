"""The guided game's script, for its page."""

from typing import Any

import msgspec
from django import template

from games.web.lesson import FOUND_EARLY, STEPS

register = template.Library()


@register.simple_tag
def lesson_script() -> dict[str, Any]:
    return {"steps": msgspec.to_builtins(STEPS), "found_early": FOUND_EARLY}
