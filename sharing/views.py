"""What a shared result's link opens. Neither route makes a guest or a game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import find_player
from daily import panels
from daily.dates import local_today
from daily.history import history_of
from daily.models import Challenge
from games.clock import PRESETS
from games.models import Game
from games.modes import Mode
from games.refusals import Refusal
from games.web.responses import refuse, route
from sharing import links, pictures, results

PICTURE_KEPT_SECONDS = 24 * 60 * 60


@route("GET")
def page(request: HttpRequest, token: str) -> HttpResponse:
    result, player = results.find(token), find_player(request)
    room, attempt = result.room, result.attempt
    holder = room.seats[0 if room.traits.shared_device else result.seat]
    context = {
        "result": result,
        "rules": room.game.rules,
        "word_set": room.game.word_set,
        "traits": room.traits,
        "is_duel": not room.duel.is_puzzle,
        "is_own": player is not None and player.pk == holder.player_id,
        "picture": f"{links.path_of(room.game.code, result.seat)}/picture.png",
    }
    if attempt:
        context |= _day_for(request, player, attempt.challenge)
    else:
        context["same_game"] = _form_for(room.game)
    return render(request, "sharing/page.html", context)


def _day_for(request: HttpRequest, player: Player | None, daily: Challenge) -> dict[str, Any]:
    """How the visitor stands with that day, and with today."""
    history = history_of(player, daily.series, local_today(request, daily.series))
    played = history.played.get(daily.date)
    return panels.start_panel(history, daily.date) | {
        "state": panels.state_in_words(played, daily.series),
        "is_early": daily.date > history.today and not played,
        "today_waits": daily.date != history.today and not history.has_ended(history.today),
    }


def _form_for(game: Game) -> dict[str, object]:
    """The fields that start a game like this one. It is never rated, as that needs an account."""
    fields: dict[str, object] = {
        "mode": game.mode if game.traits.on_request else Mode.SOLO.value,
        "rules": game.rules,
        "language": game.language,
        "length": game.length,
        "hard": game.hard,
    }
    if game.traits.has_levels:
        fields |= {"level": game.level, "par": game.par}
    if game.traits.on_request and not game.traits.solo:
        clock = next((name for name, one in PRESETS.items() if one == game.time_control), None)
        fields |= {"equal_turns": game.equal_turns, "secrets": game.secrets}
        fields |= {"clock": clock, "days": game.days}
    return {name: "true" if value is True else value for name, value in fields.items() if value}


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    """It names nobody, so unlike the page it may be kept."""
    try:
        result = results.find(token)
    except Refusal as refusal:
        return refuse(request, refusal)
    drawn = pictures.draw(result.clues, result.room.game.length, is_solved=result.is_solved)
    response = HttpResponse(drawn, content_type="image/png")
    patch_cache_control(response, private=True, max_age=PICTURE_KEPT_SECONDS)
    return response
