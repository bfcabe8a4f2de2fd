"""The review of a finished game, and retrying from one of its guesses. Neither holds a lock."""

from typing import Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.players import find_player
from games.commands.registry import decode, read_form
from games.editions import lexicon_of
from games.models import FEWEST_TELLING_GUESSES, Game
from games.offer import require_offered
from games.refusals import Refusal
from games.room.creation import branch, deal_among, spend_new_game
from games.room.state import Room
from games.room.visits import look
from games.rulings import stopped
from games.stats.charts import narrowing_chart
from games.stats.records import result_for
from games.stats.skill import analyse_side
from games.web.responses import SHUT_OUT, address_of, body_of, route
from games.web.visitors import admit_seated
from games.wording.clues import Show
from games.wording.markup import set_apart
from games.wording.review import Commentary
from solver.hints import Position
from solver.lexicon import Tier, current_lexicon

# A side's guesses on the page. Drawing thousands would slow every move on the server for seconds.
MOST_LISTED = 100


class Retry(msgspec.Struct):
    # The number of the guess to play again. Those before it are kept.
    guess: int
    # On a shared device, whose guess it was.
    seat: Literal[0, 1] | None = None


def _commentaries(room: Room, seat: int, style: Show = str.upper) -> dict[int, Commentary]:
    """By seat, the reader's own first."""
    if not room.duel.is_revealed:
        raise Refusal("not_finished", game=room.game.code)
    seats = [seat] if room.duel.is_puzzle else [seat, 1 - seat]
    return {n: Commentary(analyse_side(room, n), room.spelling(1 - n), style) for n in seats}


def _side(room: Room, seat: int, commentary: Commentary) -> dict[str, Any]:
    return {
        "name": room.name_of(seat),
        "seat": seat,
        "result": result_for(room.duel, seat),
        "score": room.duel.score(seat),
        **commentary.fields(),
    }


def review_for(room: Room, seat: int) -> dict[str, Any]:
    yours, *theirs = (_side(room, *each) for each in _commentaries(room, seat).items())
    return {"you": yours, "opponent": theirs[0] if theirs else None}


def _admit(request: HttpRequest, code: str) -> tuple[Room, int]:
    try:
        room, seat = admit_seated(request, code)
    except Refusal as refusal:
        if refusal.title or refusal.code not in SHUT_OUT - {"not_found"}:
            raise
        message = _("A game's review is shown only to its players.")
        title = _("Only its players can see this")
        raise Refusal(refusal.code, message, title=title) from None
    return room, room.seat_shown_to(seat)


@route("GET")
def as_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(review_for(*_admit(request, code)))


@route("GET")
def page(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = _admit(request, code)
    sides: list[dict[str, Any]] = [
        _side(room, index, commentary)
        | {"commentary": commentary, "is_you": index == seat and not room.traits.shared_device}
        for index, commentary in _commentaries(room, seat, set_apart).items()
    ]
    for side in sides:
        side.update(listed=side["guesses"][:MOST_LISTED], others=len(side["guesses"][MOST_LISTED:]))
    coached = sides if room.traits.shared_device else sides[:1]
    for side in coached:
        side.update(_coaching(room, side))
    context = {
        "game": room.game,
        "sides": sides,
        "coached": coached,
        "chart": narrowing_chart([_words_left(side) for side in sides]),
    }
    return render(request, "review/page.html", context)


def _coaching(room: Room, side: dict[str, Any]) -> dict[str, Any]:
    """What the page needs beyond what the API gives."""
    seat, duel = side["seat"], room.duel
    secret, made = duel.sides[1 - seat].secret, len(side["guesses"]) - (room.game.branch_at or 0)
    return {
        "is_too_short": made < FEWEST_TELLING_GUESSES and not duel.has_solved(seat),
        "turning_points": [
            point | {"deal": deal_among(_words_to_deal(room, seat, point["guess"] - 1), secret)}
            for point in side["turning_points"]
        ],
    }


def _words_left(side: dict[str, Any]) -> list[int]:
    after = (guess["left_after"] for guess in side["guesses"])
    return [
        side["everyday_words"] or side["common_words"] or side["words"] + side["unlisted"],
        *(left["familiar"] + left["rare"] for left in after),
    ]


@route("POST")
def retry_as_json(request: HttpRequest, code: str) -> HttpResponse:
    game = _retry(request, code, decode(body_of(request), Retry))
    return JsonResponse(look(Room.load(game.code), 0), status=201)


@route("POST")
def retry(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(_retry(request, code, read_form(request.POST.dict(), Retry)))


def _retry(request: HttpRequest, code: str, wanted: Retry) -> Game:
    room, seat = _admit(request, code)
    if not room.duel.is_revealed:
        raise Refusal("not_finished", _("A game can be retried once it has been played to an end."))
    require_offered(room.game.language)
    if wanted.seat not in (None, seat):
        if not room.traits.shared_device:
            raise Refusal("bad_request", "`seat` must be your own.")
        seat = 1 - seat
    moves = room.duel.sides[seat].moves
    if not 1 <= wanted.guess <= len(moves):
        allowed = f"from 1 to {len(moves)}" if moves else "but none was made"
        raise Refusal("bad_request", f"`guess` must be the number of a guess, {allowed}.")

    player = find_player(request)
    if player is None:  # They have just signed in or been deleted.
        raise Refusal("not_seated")
    spend_new_game(player.pk, address_of(request))
    kept = wanted.guess - 1
    return branch(room, seat, player, kept, _words_to_deal(room, seat, kept))


def _words_to_deal(room: Room, seat: int, kept: int) -> list[str]:
    """The player has just seen the word, so the retry has any that the position allowed.

    The old one is among them, or the retry's hints and review would count a word that it cannot be.
    """
    lexicon, duel = lexicon_of(room.game), room.duel
    position = Position(
        lexicon, duel.rules, duel.sides[seat].moves[:kept], room.seats[1 - seat].dealt
    )
    words = [
        lexicon.words[word] for word in position.likely if lexicon.tiers[word] <= Tier.FAMILIAR
    ]
    current, barred = current_lexicon(duel.word_set), stopped(duel.word_set)
    return [word for word in words if word in current and word not in barred]
