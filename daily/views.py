"""The dailies' pages and their part of the API."""

import datetime
from typing import Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, today
from accounts.players import find_player
from daily import attempts, badges, panels, results
from daily.dates import local_today, read_day, require_playable, utc_offset_of
from daily.history import histories_of, history_of
from daily.models import Attempt
from daily.series import DUEL, PUZZLE, SERIES, Series, dailies_in
from daily.share_text import share_text
from games.commands.registry import decode
from games.offer import assumed_language, require_offered
from games.refusals import Refusal
from games.room.state import Room
from games.room.visits import look
from games.web.languages import (
    checked_word_set,
    named_language,
    require_classic_length,
    usual_word_set,
)
from games.web.new_games import check_hard_mode
from games.web.responses import address_of, body_of, route
from games.web.visitors import player_or_new_guest
from solver.word_sets import DEFAULT_LENGTH


class DailyRequest(msgspec.Struct):
    rules: Literal["counts", "colours"] = "counts"
    date: datetime.date | None = None
    hard: bool = False
    language: str = msgspec.field(default_factory=assumed_language)
    length: int = DEFAULT_LENGTH


class SeenBadges(msgspec.Struct):
    names: list[str]


def _asked_for(
    request: HttpRequest, player: Player | None, series: Series, date: str | None
) -> Series:
    """In the language that the request means. One with a date does not follow its player."""
    if named := named_language(request):
        return series.in_language(named.code)
    return series.in_language(assumed_language() if date else usual_word_set(player).language.code)


def _begin(
    request: HttpRequest,
    player: Player,
    day: datetime.date,
    series: Series,
    *,
    hard: bool,
    archive: bool,
) -> tuple[Attempt, bool]:
    address, zone = address_of(request), utc_offset_of(request)
    return attempts.begin(player, day, series, address, hard=hard, archive=archive, utc_offset=zone)


@route("POST")
def begin_by_api(request: HttpRequest) -> HttpResponse:
    wanted = decode(body_of(request), DailyRequest)
    require_classic_length(wanted.length, "a daily")
    language = checked_word_set(wanted.language).language
    day, series = wanted.date or today(), SERIES[wanted.rules].in_language(language.code)
    require_playable(day, series)
    check_hard_mode(wanted.hard, is_puzzle=series.is_puzzle)
    player = player_or_new_guest(request)
    attempt, is_new = _begin(request, player, day, series, hard=wanted.hard, archive=False)
    view = look(Room.load(attempt.game.code), 0)
    return JsonResponse(view, status=201 if is_new else 200)


@route("POST")
def see_badges(request: HttpRequest) -> HttpResponse:
    seen = decode(body_of(request), SeenBadges)
    if player := find_player(request):
        badges.mark_celebrated(player, seen.names)
    return JsonResponse({})


@route("GET")
def tell_time(request: HttpRequest) -> HttpResponse:
    dates = {rules: local_today(request, series) for rules, series in SERIES.items()}
    return JsonResponse({"now": timezone.now(), "today": dates})


@route("GET")
def tell_progress(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    dailies = dailies_in(_asked_for(request, player, DUEL, None).language)
    histories = histories_of(player, dailies, utc_offset_of(request))
    return JsonResponse({history.series.rules: history.progress for history in histories})


@route("POST")
def play(request: HttpRequest, series: Series) -> HttpResponse:
    """With no date it is today's when the button is pressed, however long the page was open."""
    series = _asked_for(request, find_player(request), series, request.POST.get("date"))
    today = local_today(request, series)
    day = read_day(request, request.POST.get("date") or today.isoformat(), series)
    if not series.is_offered and not attempts.attempt_of(find_player(request), day, series):
        require_offered(series.language)
    player = player_or_new_guest(request)
    archive = day < today and day not in history_of(player, series, today).open_days
    hard = "hard" in request.POST
    attempt = _begin(request, player, day, series, hard=hard, archive=archive)[0]
    # An earlier day that was asked for by name does not give way to today's.
    return redirect(attempt.game.get_absolute_url() + ("?archive" if day < today else ""))


@route("GET")
def board(request: HttpRequest, series: Series, date: str) -> HttpResponse:
    """The way back to a daily after signing in, which may have swapped it for the account's."""
    series, day = _asked_for(request, None, series, date), read_day(request, date, series)
    attempt = attempts.attempt_of(find_player(request), day, series)
    if attempt is None:
        return redirect(series.url_of(day))
    return redirect(f"{attempt.game.get_absolute_url()}?archive")


@route("GET")
def onward(request: HttpRequest, series: Series, date: str) -> HttpResponse:
    """The part of a finished board's page that midnight, or another tab, puts out of date."""
    series = _asked_for(request, None, series, date)
    dailies = dailies_in(series.language)
    histories = histories_of(find_player(request), dailies, utc_offset_of(request))
    panel = panels.onward_panel(histories, series, read_day(request, date, series))
    return render(request, "daily/onward.html", panel)


def _day_context(
    request: HttpRequest, player: Player | None, series: Series, date: str | None
) -> dict[str, Any]:
    series, today = _asked_for(request, player, series, date), local_today(request, series)
    day = read_day(request, date or today.isoformat(), series)
    attempt, history = attempts.attempt_of(player, day, series), history_of(player, series, today)
    if day > today and attempt is None:
        raise Refusal("no_such_day", _("That day has not come yet where you are."))
    ended_at = attempt.game.ended_at if attempt else None
    counts = attempt.counts_at(ended_at or history.now) if attempt else day in history.open_days
    other = next(one for one in dailies_in(series.language) if one != series)
    usual = series.in_language(usual_word_set(player).language.code)
    context = panels.start_panel(history, day) | {
        "title": series.title_of(day),
        "heading": series.name_of(day),
        "other_url": other.url_for(player),
        # For someone whom a link has led away from their own language.
        "usual": None if usual == series else usual,
        "attempt": attempt,
        "counts": counts,
        # A preview outlives its day, so only an address that has a date gives the number.
        "is_dated": date is not None,
        "is_missed": day in history.missed,
        "everyone": None,
        "outcome": "",
        "month": panels.month_of(history, day),
    }
    if attempt and ended_at:
        own = results.score_of(attempt) if results.has_result(attempt) else None
        context |= {
            "everyone": results.everyones_results(attempt.challenge, own),
            "outcome": panels.state_in_words(history.played.get(day), series),
            "share_text": share_text(attempt, Room.load(attempt.game.code).duel),
        }
    return context


@route("GET")
def duel_page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    player = find_player(request)
    context = _day_context(request, player, DUEL, date)
    history = context["history"]
    # Two days finished at the same instant may each have missed the other.
    standing = badges.award_earned(player, history) if player else badges.standing_of(None, history)
    if player and standing.new_badges and request.method == "GET":
        badges.mark_celebrated(player, [badge.name for badge in standing.new_badges])
    context["standing"] = standing
    return render(request, "daily/duel.html", context)


@route("GET")
def puzzle_page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    context = _day_context(request, find_player(request), PUZZLE, date)
    context |= panels.record_of(context["history"], context["day"])
    return render(request, "daily/colours.html", context)
