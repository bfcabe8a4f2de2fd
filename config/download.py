"""Download my data. It is sent as it is read, so only a slow client makes it wait in memory."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from accounts.players import find_player
from accounts.signals import combine, export_requested, gather
from accounts.views import summary
from common import identity, postgres
from games.ops import throttle
from games.web.responses import route

PART_BYTES = 64 * 1024


@route("GET")
def download(request: HttpRequest) -> HttpResponseBase:
    if (player := find_player(request)) is None:
        return redirect("profile")
    throttle.spend("downloads", player.pk)
    postgres.allow(postgres.LONG_QUERIES)
    karma = player.karma_entries.order_by("pk").values("points", "reason", "created_at")
    own = {
        "format": 1,
        "profile": summary(player)
        | {"since": player.created_at, "challengers": player.challengers}
        | {"language": player.word_language or None, "length": player.word_length}
        | {"page_language": player.page_language or None}
        | {"browser_language": player.browser_language or None},
        "account": _account(player.user) if player.user else None,
        "karma": karma.iterator(),
    }
    data = combine(own, gather(export_requested, player=player, collect=iter))
    response = StreamingHttpResponse(_in_parts(_as_json(data)), content_type="application/json")
    file_name = f"{identity.file_name('wordgame')}-data.json"
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response


def _account(user: Any) -> dict[str, Any]:
    return {
        "username": user.username,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "emails": list(user.emailaddress_set.values("email", "verified")),
        "connections": list(user.socialaccount_set.values("provider", "uid", "extra_data")),
    }


def _as_json(value: object, indent: str = "\n") -> Iterator[str]:
    """A line for each field, and for each item of a list or an iterator."""
    if isinstance(value, dict):
        yield "{"
        for place, (name, field) in enumerate(value.items()):
            yield f"{',' if place else ''}{indent} {_one_line(name)}: "
            yield from _as_json(field, f"{indent} ")
        yield indent + "}"
    elif isinstance(value, list | Iterator):
        yield "["
        for place, item in enumerate(value):
            yield f"{',' if place else ''}{indent} {_one_line(item)}"
        yield indent + "]"
    else:
        yield _one_line(value)


def _one_line(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _in_parts(pieces: Iterator[str]) -> Iterator[bytes]:
    part = bytearray()
    for piece in pieces:
        if len(part) >= PART_BYTES:
            yield bytes(part)
            part.clear()
        part += piece.encode()
    yield bytes(part)
