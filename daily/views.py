import datetime
from typing import Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.models import today
from accounts.players import find_player
from daily import attempts, days, results, streaks
from daily.models import Attempt
from daily.months import month_of
from games import services
from games.api import new_guest
from games.commands import decode
from games.refusals import Refusal
from games.responses import address_of, body_of, origin_of, route
from games.room import Room


class DailyRequest(msgspec.Struct):
    rules: Literal["counts"] = "counts"
    date: datetime.date | None = None


def _read_day(text: str | None) -> datetime.date:
    try:
        day = datetime.date.fromisoformat(text) if text else today()
    except ValueError:
        raise Refusal("no_such_day", "Write the date like 2026-12-25.") from None
    attempts.require_playable(day)
    return day


def _begin(request: HttpRequest, day: datetime.date) -> tuple[Attempt, bool]:
    attempts.require_playable(day)
    return attempts.begin(find_player(request) or new_guest(request), day, address_of(request))


@route("POST")
def begin_by_api(request: HttpRequest) -> HttpResponse:
    wanted = decode(body_of(request), DailyRequest)
    attempt, is_new = _begin(request, wanted.date or today())
    return JsonResponse(
        services.look(Room.load(attempt.game.code), 0), status=201 if is_new else 200
    )


@route("POST")
def play(request: HttpRequest) -> HttpResponse:
    """With no date it is today's when the button is pressed, however long the page was open."""
    day = _read_day(request.POST.get("date"))
    attempt, _is_new = _begin(request, day)
    return redirect(attempt.game.get_absolute_url() + ("?archive" if day < today() else ""))


@route("GET")
def board(request: HttpRequest, date: str) -> HttpResponse:
    """The way back to a daily after signing in, which may have swapped it for the account's."""
    attempt = attempts.attempt_of(find_player(request), _read_day(date))
    return (
        redirect(f"{attempt.game.get_absolute_url()}?archive")
        if attempt
        else redirect("daily", date)
    )


@route("GET")
def page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    day, player = _read_day(date), find_player(request)
    if player:
        # Two days finished at the same instant may each have missed the other.
        streaks.pay_what_is_due(player)
    standing, attempt = streaks.standing_of(player), attempts.attempt_of(player, day)
    if player and standing.new_badges and request.method == "GET":
        player.badges.update(celebrated=True)
    context: dict[str, Any] = {
        "day": day,
        "number": days.number_of(day),
        "is_today": day == today(),
        "attempt": attempt,
        "unfinished": attempts.still_counting(player),
        "standing": standing,
        "month": month_of(player, day),
        "now": timezone.now(),
        "resets_at": days.ends_at(today()),
    }
    if attempt and attempt.game.ended_at:
        duel = Room.load(attempt.game.code).duel
        link = origin_of(request) + reverse("daily")
        context |= {
            "outcome": results.outcome_of(duel),
            "field": results.field_of(attempt.challenge, duel.score(0)),
            "share_text": results.share_text(attempt, duel, link),
        }
    return render(request, "daily/page.html", context)
