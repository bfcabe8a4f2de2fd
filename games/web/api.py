"""The JSON routes."""

from datetime import UTC, datetime
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import find_player
from common.database import release_connection
from games import notes as kept
from games import word_votes
from games.codes import read_code
from games.commands.registry import Envelope, decode, dispatch
from games.live import presence
from games.live.broadcast import encode
from games.models import Notes, WordRuling
from games.ops import throttle
from games.refusals import Refusal, require_one_of
from games.room import creation
from games.room.access import Caller
from games.room.sql import outlines
from games.room.state import Room
from games.room.view_types import View
from games.room.visits import attend_outline, look
from games.stats.records import practice_record
from games.web.languages import checked_word_set
from games.web.new_games import NewGame, WantedOptions, change_options, start_game
from games.web.responses import address_of, body_of, received_at, route
from games.web.visitors import admit_seated, admit_visitor, new_guest, player_or_new_guest
from games.wording.reasons import paragraphs
from solver.explain.reasons import reason_for
from solver.rulesets import COUNTS

Moment = Annotated[datetime, msgspec.Meta(tz=True)]


@route("POST")
def create(request: HttpRequest) -> HttpResponse:
    game = start_game(request, decode(body_of(request), NewGame))
    return JsonResponse(look(Room.load(game.code), 0), status=201)


@route("POST")
def options(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    throttle.spend("commands", room.seats[seat].player_id or 0)
    change_options(request, room, seat, decode(body_of(request), WantedOptions))
    return _view_response(look(Room.load(room.game.code), seat))


@route("GET")
def show(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    view = look(room, seat, hidden="hidden" in request.GET)
    if "polling" in request.GET:
        presence.mark_polling(room.seats[seat].pk)
    return _view_response(view)


@route("POST")
def command(request: HttpRequest, code: str) -> HttpResponse:
    player = find_player(request)
    if player:
        throttle.spend("commands", player.pk)
    body = body_of(request)
    # The command loads the room, so a player with a seat is let in without it.
    found = outlines([stored := read_code(code) or ""]).get(stored)
    if player and found and player.pk in found.player_ids:
        name, seat = decode(body, Envelope).type, found.player_ids.index(player.pk)
        attend_outline(found, seat)
        address, moment = address_of(request), received_at(request)
        caller = Caller(found.code, found.mode, player.pk, address, seat, moment)
    else:
        name, caller = _admit_newcomer(request, code, player, body)
    return _view_response(dispatch(caller, name, body).view)


def _view_response(view: View) -> HttpResponse:
    """As a socket sends it, which is several times quicker than `JsonResponse`."""
    return HttpResponse(encode(view), content_type="application/json")


def _admit_newcomer(
    request: HttpRequest, code: str, player: Player | None, body: bytes
) -> tuple[str, Caller]:
    """Someone with no seat under this code can only take the empty one, by locking a word."""
    room, seat = admit_visitor(request, code, player)
    if room.game.code != read_code(code):  # A move meant for one board is not made on another.
        raise Refusal("out_of_step", _("This game has moved to another board. Check it first."))
    name = decode(body, Envelope).type
    if seat is None and name != "lock":
        raise Refusal("not_seated")
    player = player or new_guest(request)
    return name, Caller(room.game.code, room.game.mode, player.pk, address_of(request), seat)


@route("GET")
def why(request: HttpRequest, code: str, letter: str) -> HttpResponse:
    room, holder = admit_seated(request, code)
    throttle.spend("commands", room.seats[holder].player_id or 0)
    letter, seat = room.duel.fold(letter), request.GET.get("seat")
    if letter not in set(alphabet := room.duel.word_set.alphabet):
        first, last = alphabet[0].upper(), alphabet[-1].upper()
        raise Refusal("bad_request", f"Ask about one letter, from {first} to {last}.")
    if seat not in {None, "0", "1"}:
        raise Refusal("bad_request", "`seat` must be 0 or 1.")
    if room.duel.rules is not COUNTS:
        raise Refusal("not_available", _("Reasons are only for count clues."))
    asking = int(seat) if seat and room.traits.shared_device else room.seat_shown_to(holder)
    release_connection()
    if reason := reason_for(room.duel.sides[asking].moves, letter, alphabet):
        said = paragraphs(reason)
        proof = {"verdict": reason.verdict, "guesses": [*reason.proof]}
        return JsonResponse(proof | {"text": " ".join(said), "paragraphs": said})
    message = _("The clues do not settle %(letter)s yet.")
    raise Refusal("not_available", message % {"letter": letter.upper()})


@route("POST")
def ensure_player(request: HttpRequest) -> HttpResponse:
    """Lets a visitor get their cookie before taking a seat, so a lost reply cannot strand it."""
    body_of(request)  # Nothing in it is used, but its limit holds.
    return JsonResponse({"name": player_or_new_guest(request).name})


@route("GET")
def random_word(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("game"):  # Its language need not be on offer any more.
        room, _seat = admit_visitor(request, code, find_player(request))
        return JsonResponse({"word": creation.random_word(room.game.word_set)})
    asked = {name: request.GET[name] for name in ("language", "length") if name in request.GET}
    return JsonResponse({"word": creation.random_word(checked_word_set(**asked))})


class Feedback(msgspec.Struct):
    word: str
    kind: str


@route("POST")
def feedback(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    player_id = room.seats[seat].player_id or 0
    throttle.spend("word_flags", player_id)
    throttle.spend("address_word_flags", address_of(request))
    said = decode(body_of(request), Feedback)
    require_one_of("kind", said.kind, WordRuling.Kind.values)
    word = word_votes.cast(room, player_id, said.kind, said.word)
    return JsonResponse({"word": word, "kind": said.kind})


class NewNotes(msgspec.Struct):
    pad: kept.Pad
    # The revision that these were made from.
    revision: int
    # A name of the client's own, by which it can learn whether a save with no reply was stored.
    device: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{0,16}\Z")] = ""


@route("GET", "POST")
def notes(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    row = room.seats[seat]
    throttle.spend("notes", row.player_id)
    if room.traits.shared_device:
        raise Refusal("not_available", "The notes of a game on one device stay on that device.")
    if request.method != "POST":
        return JsonResponse(_as_json(kept.read(row)))
    new = decode(body_of(request), NewNotes)
    new.pad.check(room.game.word_set)
    if not room.duel.started:  # The draft would be the secret.
        raise Refusal("not_started")
    stored, saved = kept.save(row, new.pad, new.revision, new.device)
    return JsonResponse(_as_json(stored) | {"saved": saved})


def _as_json(stored: Notes) -> dict[str, object]:
    return {"pad": stored.pad, "revision": stored.revision, "devices": dict(stored.writers)}


@route("GET")
def practice(request: HttpRequest) -> HttpResponse:
    try:
        since = msgspec.convert(request.GET.get("since"), Moment | None)
        since = since and since.astimezone(UTC)
        player = find_player(request)
        record = (
            practice_record(player, since) if player else {"games": {}, "total": 0, "until": None}
        )
    except (msgspec.ValidationError, OverflowError):
        raise Refusal("bad_request", "`since` must be the `until` of an earlier reply.") from None
    return JsonResponse(record)
