"""The JSON routes."""

from typing import Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.players import find_player
from games import services, throttle
from games.access import Caller, admit, pairing
from games.broadcast import answer_for
from games.commands import Envelope, decode, dispatch
from games.models import Game
from games.refusals import Refusal
from games.responses import address_of, body_of, route
from games.room import Room
from games.visitors import admit_seated, new_guest, player_or_new_guest
from solver.rulesets import COLOURS, COUNTS, RULE_SETS


class NewGame(msgspec.Struct):
    mode: Literal["online", "computer", "local", "solo"]
    level: Literal[1, 2, 3] | None = None
    rules: str | None = None
    hard: bool = False


def start_game(request: HttpRequest, wanted: NewGame) -> Game:
    is_puzzle = wanted.mode == "solo"
    rules = (COLOURS if is_puzzle else COUNTS).name if wanted.rules is None else wanted.rules
    if is_puzzle and rules != COLOURS.name:
        raise Refusal("bad_request", "A solo puzzle has colour clues.")
    if wanted.hard and not is_puzzle:
        raise Refusal("bad_request", "Only a solo puzzle has a hard mode.")
    if rules not in RULE_SETS:
        raise Refusal("bad_request", f"`rules` must be one of: {', '.join(RULE_SETS)}.")
    player = player_or_new_guest(request)
    if wanted.mode == "online":
        pairing.send(None, player_id=player.pk, other_id=None)
    services.spend_new_game(player.pk, address_of(request))
    setup = services.Setup(wanted.mode, rules, wanted.level or 2, wanted.hard)
    return services.create_game(setup, player)


@route("POST")
def create(request: HttpRequest) -> HttpResponse:
    game = start_game(request, decode(body_of(request), NewGame))
    return JsonResponse(services.look(Room.load(game.code), 0), status=201)


@route("GET")
def show(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    return JsonResponse(services.look(room, seat, hidden="hidden" in request.GET))


@route("POST")
def command(request: HttpRequest, code: str) -> HttpResponse:
    player, address = find_player(request), address_of(request)
    if player:
        throttle.spend("commands", player.pk)
    body = body_of(request)
    room, seat = admit(code, player, address)
    name = decode(body, Envelope).type
    if seat is not None:
        services.attend(room, seat)
    elif name != "lock":
        raise Refusal("not_seated")
    player = player or new_guest(request)
    caller = Caller(room.game.code, room.game.mode, player.pk, address, seat)
    return JsonResponse(answer_for(*dispatch(caller, name, body)))


@route("POST")
def ensure_player(request: HttpRequest) -> HttpResponse:
    """Lets a visitor get their cookie before taking a seat, so a lost reply cannot strand it."""
    return JsonResponse({"name": player_or_new_guest(request).name})


@route("GET")
def random_word(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"word": services.random_word()})
