"""The home page, the forms that start a game, and a game's page."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.models import Player
from accounts.names import is_chosen, without_prefix
from accounts.players import find_player
from common.wording import in_words, language_name
from games.clock import DAYS, PRESETS
from games.codes import read_code
from games.commands.registry import decode, read_form
from games.models import Game
from games.modes import Mode
from games.refusals import Refusal
from games.room import options
from games.room.visits import look
from games.stats.inbox import Inbox, inbox_of
from games.stats.records import recent_opponents
from games.web.languages import browsers_language, usual_word_set
from games.web.lesson import needs_lesson
from games.web.links import shared_origin_of
from games.web.new_games import NewGame, WantedOptions, checked_setup, start_game
from games.web.responses import qr_code_of, route
from games.web.visitors import admit_visitor, is_signed_out, sign_in_from_email
from solver.calibration import calibration_of
from solver.rulesets import COUNTS
from solver.word_sets import DEFAULT_LENGTH

LONGEST_PASTE = 2000


@ensure_csrf_cookie
@route("GET")
def home(request: HttpRequest) -> HttpResponse:
    return render_home(request)


def render_home(request: HttpRequest, status: int = 200, **context: str) -> HttpResponse:
    """Nothing here is cached, so it is kept cheap by asking only for what the page shows."""
    player = find_player(request)
    inbox = inbox_of(player) if player else Inbox()
    # The inbox lists no lesson, so a guess in one of its games saves asking.
    has_guessed = any(one.has_guessed and one.game.rules == COUNTS.name for one in inbox.entries)
    page = {
        "player": player,
        "inbox": inbox,
        "sheltered": inbox.sheltered or not settings.STRANGERS,
        "usual": usual_word_set(player),
        "offered_language": browsers_language(request, player),
        "offers_lesson": not has_guessed and needs_lesson(player),
        "typed_code": "",
        "code_error": "",
    }
    return render(request, "home.html", page | context, status=status)


@route("POST")
def new_game(request: HttpRequest) -> HttpResponse:
    """The browser adds the options that it remembers, which count only if they can all be had."""
    wanted = _read_form(request, request.POST.dict())
    if stored := request.POST.get("remembered"):
        with suppress(Refusal):
            as_before = decode(stored.encode(), WantedOptions).for_mode(wanted.mode)
            as_before.language = wanted.language
            as_before.length = DEFAULT_LENGTH if as_before.rated else wanted.length
            checked_setup(request, as_before)
            wanted = as_before
    return redirect(start_game(request, wanted))


@route("GET", "POST")
def challenge(request: HttpRequest) -> HttpResponse:
    """A refusal is shown beside the form, which keeps what was typed."""
    form, error, status = request.POST.dict(), "", 200
    if request.method == "POST":
        fields = {name: value for name, value in form.items() if value or name == "opponent"}
        if "opponent_from" in fields:
            fields.pop("opponent", None)
        try:
            wanted = _read_form(request, fields | {"mode": Mode.ONLINE.value})
            return redirect(start_game(request, wanted))
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
    player = find_player(request)
    usual = usual_word_set(player)
    context = {
        "typed_name": form.get("opponent", "")[:LONGEST_PASTE],
        "typed_days": form.get("days"),
        "chosen": {name: form.get(name) for name in ("rules", "equal_turns", "secrets", "rated")},
        "language": form.get("language", usual.language.code),
        "length": form.get("length", usual.length),
        "error": error,
        "recent_opponents": recent_opponents(player) if player else [],
    }
    return render(request, "challenge.html", context, status=status)


def _read_form(request: HttpRequest, form: dict[str, Any]) -> NewGame:
    """With the player's usual words, unless it names others. A rated game has only one length."""
    usual = usual_word_set(find_player(request))
    wanted = read_form({"language": usual.language.code, "length": usual.length} | form, NewGame)
    wanted.length = DEFAULT_LENGTH if wanted.rated else wanted.length
    return wanted


@ensure_csrf_cookie
@route("GET")
@sign_in_from_email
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
        "language": room.game.language,
        "length": room.game.length,
        "alphabet": room.game.word_set.alphabet,
        "language_name": language_name(room.game.language),
        "length_in_words": in_words(room.game.length),
        "now": room.now,
        "view": None if seat is None else look(room, seat),
        "origin": _origin_of_branch(room.game),
        "host": room.name_of(0) if seat is None else None,
        "terms": room.game.terms,
    }
    context: dict[str, Any] = {"start": start, "game": room.game}
    context["key_rows"] = room.game.word_set.language.keys
    context["is_long"] = room.game.length > DEFAULT_LENGTH
    context["is_puzzle"] = room.duel.is_puzzle
    context["has_set_word"] = room.has_set_word
    context["choices"] = (
        _choices(player, room.game) if player and options.may_change(room, seat) else None
    )
    # It costs a query, so only a page that would make the offer asks.
    context["needs_lesson"] = partial(needs_lesson, player)
    context["after_lesson"] = read_code(request.GET.get("then", ""))
    context["signed_out"] = is_signed_out(request, player)
    context["qr_code"] = qr_code_of(link) if seat == 0 and room.is_empty(1) else None
    return render(request, "room/page.html", context)


def _choices(player: Player, game: Game) -> dict[str, object]:
    """What the maker of a duel can pick from."""
    name = without_prefix(player.name) if is_chosen(player.name) else ""
    return {
        "clocks": PRESETS,
        "days": DAYS,
        "pars": calibration_of(game.word_set).pars,
        "name": name,
    }


def _origin_of_branch(game: Game) -> dict[str, object] | None:
    return {"seat": game.branch_seat, "deal": game.branch_deal} if game.branch_deal else None
