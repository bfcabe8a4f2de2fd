"""The inbox's routes."""

from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.players import find_player
from alerts.inbox.replies import as_json
from games.commands.registry import decode
from games.ops import throttle
from games.room.changing import settle
from games.room.results import mark_seen
from games.room.state import Room
from games.stats.open_games import Activity, activity_of
from games.web.responses import body_of, route


class Seen(msgspec.Struct):
    # Named, so that a result which has only just come is not cleared with them.
    codes: list[Annotated[str, msgspec.Meta(pattern=r"^[A-Z0-9]{8}\Z")]]


@route("GET")
def inbox(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return JsonResponse(as_json(activity_of(player) if player else Activity()))


@route("POST")
def seen(request: HttpRequest) -> HttpResponse:
    codes = decode(body_of(request), Seen).codes
    if (player := find_player(request)) is None:
        return JsonResponse(as_json(Activity()))
    throttle.spend("commands", player.pk)
    for seat in player.seats.filter(game__code__in=codes).select_related("game"):
        mark_seen(settle(Room.load(seat.game.code)).seats[seat.index])
    return JsonResponse(as_json(activity_of(player)))
