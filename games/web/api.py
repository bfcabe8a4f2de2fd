"""The JSON routes."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.players import find_player
from games.codes import read_code
from games.commands.registry import Envelope, decode, dispatch
from games.ops import throttle
from games.refusals import Refusal
from games.room import creating
from games.room.access import Caller
from games.room.attending import attend, look
from games.room.publishing import answer_for
from games.room.state import Room
from games.web.new_games import NewGame, start_game
from games.web.responses import address_of, body_of, route
from games.web.visitors import admit_seated, admit_visitor, new_guest, player_or_new_guest


@route("POST")
def create(request: HttpRequest) -> HttpResponse:
    game = start_game(request, decode(body_of(request), NewGame))
    return JsonResponse(look(Room.load(game.code), 0), status=201)


@route("GET")
def show(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    return JsonResponse(look(room, seat, hidden="hidden" in request.GET))


@route("POST")
def command(request: HttpRequest, code: str) -> HttpResponse:
    player, address = find_player(request), address_of(request)
    if player:
        throttle.spend("commands", player.pk)
    body = body_of(request)
    room, seat = admit_visitor(request, code, player)
    if room.game.code != read_code(code):  # A move meant for one board is not made on another.
        raise Refusal("out_of_step", "This game has moved to another board. Check it first.")
    name = decode(body, Envelope).type
    if seat is not None:
        attend(room, seat)
    elif name != "lock":
        raise Refusal("not_seated")
    player = player or new_guest(request)
    caller = Caller(room.game.code, room.game.mode, player.pk, address, seat)
    return JsonResponse(answer_for(*dispatch(caller, name, body)))


@route("POST")
def ensure_player(request: HttpRequest) -> HttpResponse:
    """Lets a visitor get their cookie before taking a seat, so a lost reply cannot strand it."""
    body_of(request)  # Nothing in it is used, but its limit holds.
    return JsonResponse({"name": player_or_new_guest(request).name})


@route("GET")
def random_word(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"word": creating.random_word()})
