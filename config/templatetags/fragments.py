"""`{% remembered key... %}` renders its body once for each set of keys, in each process.

The keys have to settle all that the body shows, except for any `{% csrf_token %}`.
"""

import secrets

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

register = template.Library()

MOST_KEPT = 200
_TOKENS_PLACE = secrets.token_hex(16)


class _Fragment(template.Node):
    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self.keys = nodelist, keys
        # Each text, cut where the visitor's own token goes.
        self.rendered: dict[tuple[object, ...], list[str]] = {}

    def render(self, context: template.Context) -> str:
        key = tuple(one.resolve(context) for one in self.keys)
        if (pieces := self.rendered.get(key)) is None:
            if len(self.rendered) >= MOST_KEPT:
                self.rendered.clear()
            with context.push(csrf_token=_TOKENS_PLACE):
                pieces = self.rendered[key] = self.nodelist.render(context).split(_TOKENS_PLACE)
        # Reading the token makes one, and sets a cookie.
        return str(context["csrf_token"]).join(pieces) if len(pieces) > 1 else pieces[0]


@register.tag
def remembered(parser: Parser, token: Token) -> _Fragment:
    keys = [parser.compile_filter(word) for word in token.split_contents()[1:]]
    body = parser.parse(("endremembered",))
    parser.delete_first_token()
    return _Fragment(body, keys)
