"""The home page with its forms, and a game's page."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from games.clock import DAYS, PRESETS
from games.models import Game
from games.modes import Mode
from games.refusals import Refusal
from games.room.par import even_par
from games.room.visits import look
from games.stats.inbox import Inbox, inbox_of
from games.stats.records import has_played, recent_opponents
from games.web.links import shared_origin_of
from games.web.new_games import NewGame, start_game
from games.web.responses import qr_code_of, route
from games.web.visitors import admit_visitor, is_signed_out
from solver.computer import PARS

LONGEST_PASTE = 2000
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
LEVELS = (
    (1, "Easygoing", "Forgets clues at first, then warms up."),
    (2, "Steady", "Heeds every clue, but never plans."),
    (3, "Sharp", "Plans ahead, and wastes no guess."),
)


@ensure_csrf_cookie
@route("GET")
def home(request: HttpRequest) -> HttpResponse:
    return render_home(request)


def render_home(request: HttpRequest, status: int = 200, **context: str) -> HttpResponse:
    """Nothing here is cached, so it is kept cheap by asking only for what the page shows."""
    player = find_player(request)
    inbox = inbox_of(player) if player else Inbox()
    # The inbox lists no lesson, so a guess in one of its games saves asking.
    has_guessed = any(entry.has_guessed for entry in inbox.entries)
    page = {
        "player": player,
        "inbox": inbox,
        "has_played": has_guessed or (player is not None and has_played(player)),
        "par": even_par(player),
        "pars": PARS,
        "levels": LEVELS,
        "clocks": PRESETS,
        "days": DAYS,
        "typed_days": None,
        **dict.fromkeys(("typed_name", "challenge_error", "typed_code", "code_error"), ""),
        "recent_opponents": recent_opponents(player) if player else [],
        **context,
    }
    return render(request, "home.html", page, status=status)


@route("POST")
def new_game(request: HttpRequest) -> HttpResponse:
    return redirect(start_game(request, _read_form(request.POST.dict())))


@route("POST")
def challenge(request: HttpRequest) -> HttpResponse:
    """A refusal is shown beside the home page's form, which keeps what was typed."""
    form = request.POST.dict() | {"mode": Mode.ONLINE.value}
    if not form.get("days"):
        form.pop("days", None)
    if "opponent_from" in form:
        form.pop("opponent", None)
    try:
        return redirect(start_game(request, _read_form(form)))
    except Refusal as refusal:
        typed = request.POST.get("opponent", "")[:LONGEST_PASTE]
        kept = {"typed_name": typed, "typed_days": request.POST.get("days", "")}
        return render_home(request, refusal.status, challenge_error=refusal.message, **kept)


def _read_form(form: dict[str, Any]) -> NewGame:
    try:
        return msgspec.convert(form, NewGame, strict=False)
    except msgspec.ValidationError:
        raise Refusal("bad_request") from None


@ensure_csrf_cookie
@route("GET")
def game(request: HttpRequest, code: str) -> HttpResponse:
    player = find_player(request)
    room, seat = admit_visitor(request, code, player)
    path = room.game.get_absolute_url()
    if request.path != path:
        return redirect(path)
    link = shared_origin_of(request) + path
    start = {
        "code": room.game.code,
        "link": link,
        "rules": room.game.rules,
        "now": room.now,
        "view": None if seat is None else look(room, seat),
        "origin": _origin_of_branch(room.game),
        "host": room.name_of(0) if seat is None else None,
    }
    context: dict[str, Any] = {"start": start, "game": room.game, "key_rows": KEY_ROWS}
    context["is_puzzle"] = room.duel.is_puzzle
    context["signed_out"] = is_signed_out(request, player)
    context["qr_code"] = qr_code_of(link) if seat == 0 and room.is_empty(1) else None
    return render(request, "room/page.html", context)


def _origin_of_branch(game: Game) -> dict[str, object] | None:
    return {"seat": game.branch_seat, "deal": game.branch_deal} if game.branch_deal else None
