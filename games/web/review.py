"""The review of a finished game, for both sides. It reads the room once and holds no lock."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.pool import release_connection
from games.editions import lexicon_of
from games.refusals import Refusal
from games.room.state import Room
from games.stats.charts import narrowing_chart
from games.web.responses import route
from games.web.visitors import SHUT_OUT, admit_seated
from solver.analyst import Case, analyse


def review_for(room: Room, seat: int) -> dict[str, Any]:
    duel, lexicon = room.duel, lexicon_of(room.game.edition_id)
    if not duel.is_revealed:
        raise Refusal("not_finished")
    release_connection()

    def side(index: int) -> dict[str, Any]:
        moves, secret = duel.sides[index].moves, duel.sides[1 - index].secret
        case = Case(duel.rules.name, moves, secret, room.game.seed, duel.guess_limit, duel.hard)
        return {"name": room.name_of(index), **analyse(lexicon, case)}

    return {"you": side(seat), "opponent": None if duel.is_puzzle else side(1 - seat)}


def _load(request: HttpRequest, code: str) -> tuple[Room, dict[str, Any]]:
    try:
        room, seat = admit_seated(request, code)
    except Refusal as refusal:
        if refusal.title or refusal.code not in SHUT_OUT - {"not_found"}:
            raise
        message = "A game's review is shown only to its players."
        raise Refusal(refusal.code, message, title="Only its players can see this") from None
    return room, review_for(room, room.seat_shown_to(seat))


@route("GET")
def as_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(_load(request, code)[1])


@route("GET")
def page(request: HttpRequest, code: str) -> HttpResponse:
    room, reviewed = _load(request, code)
    if not room.traits.shared_device:
        reviewed["you"]["name"] = "You"
    sides = [side for side in reviewed.values() if side]
    fields = [[side["words"], *(guess["after"] for guess in side["guesses"])] for side in sides]
    context = {"game": room.game, "sides": sides, "chart": narrowing_chart(fields)}
    return render(request, "review/page.html", context)
