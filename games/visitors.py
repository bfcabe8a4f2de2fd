"""The player behind an HTTP request, and their seat."""

from django.http import HttpRequest

from accounts.models import Player
from accounts.players import find_player, make_guest
from games import throttle
from games.access import admit
from games.refusals import Refusal
from games.responses import address_of
from games.room import Room


def new_guest(request: HttpRequest) -> Player:
    throttle.spend("address_guests", address_of(request))
    return make_guest(request)


def player_or_new_guest(request: HttpRequest) -> Player:
    return find_player(request) or new_guest(request)


def admit_seated(request: HttpRequest, code: str) -> tuple[Room, int]:
    room, seat = admit(code, find_player(request), address_of(request))
    if seat is None:
        raise Refusal("not_seated")
    return room, seat
