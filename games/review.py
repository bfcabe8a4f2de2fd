"""The review of a finished game, for both sides. It reads the room once and holds no lock."""

import threading
from dataclasses import asdict
from functools import lru_cache
from statistics import mean
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.players import find_player
from games.access import admit
from games.charts import narrowing_chart
from games.editions import lexicon_of
from games.models import Mode
from games.refusals import Refusal
from games.responses import address_of, route
from games.room import Room
from games.rules import Duel
from solver.clues import Move
from solver.computer import play_out
from solver.definitions import define
from solver.lexicon import Lexicon
from solver.review import review

# Reviews queue for one core between them, and leave the rest to the games being played.
_one_at_a_time = threading.Lock()


@lru_cache(maxsize=128)
def _analyse(lexicon: Lexicon, duel: Duel, seat: int, seed: int) -> dict[str, Any]:
    rules, secret = duel.rules, duel.sides[1 - seat].secret

    def shown(move: Move) -> dict[str, Any]:
        return {"word": move.word, "clue": rules.show(move.clue)}

    verdicts = review(lexicon, rules, duel.sides[seat].moves, secret, duel.guess_limit, duel.hard)
    lucks = [verdict.luck for verdict in verdicts if verdict.luck is not None]
    return {
        "target": secret,
        "definition": define(secret),
        "words": len(lexicon.words),
        "skill": round(mean(verdict.skill for verdict in verdicts)) if verdicts else None,
        "luck": round(mean(lucks)) if lucks else None,
        "guesses": [
            asdict(verdict)
            | shown(Move(verdict.word, verdict.clue))
            | {"ruled_out_by": verdict.ruled_out_by and shown(verdict.ruled_out_by)}
            for verdict in verdicts
        ],
        "level_3": [shown(move) for move in play_out(lexicon, rules, 3, secret, seed)],
    }


def review_for(room: Room, seat: int) -> dict[str, Any]:
    duel, lexicon = room.duel, lexicon_of(room.game.edition_id)
    if not (duel.ending and duel.started):
        raise Refusal("not_finished")

    def side(index: int) -> dict[str, Any]:
        with _one_at_a_time:
            analysis = _analyse(lexicon, duel, index, room.game.seed)
        return {"name": room.name_of(index), **analysis}

    return {"you": side(seat), "opponent": side(1 - seat) if duel.sides[1 - seat].guesses else None}


def _load(request: HttpRequest, code: str) -> tuple[Room, dict[str, Any]]:
    room, seat = admit(code, find_player(request), address_of(request))
    if seat is None:
        raise Refusal("not_seated")
    return room, review_for(room, room.seat_shown_to(seat))


@route("GET")
def as_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(_load(request, code)[1])


@route("GET")
def page(request: HttpRequest, code: str) -> HttpResponse:
    room, reviewed = _load(request, code)
    if room.game.mode != Mode.LOCAL:
        reviewed["you"]["name"] = "You"
    sides = [side for side in reviewed.values() if side]
    fields = [[side["words"], *(guess["after"] for guess in side["guesses"])] for side in sides]
    context = {"game": room.game, "sides": sides, "chart": narrowing_chart(fields)}
    return render(request, "review/page.html", context)
