"""The page on which a player waits for a quick match, and the leaderboard."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from common.wording import language_name
from games.codes import read_code
from games.modes import Mode
from games.offer import offered_languages
from games.refusals import Refusal
from games.room.creation import QUICK_MATCH
from games.rules import CalledOff
from games.web.languages import language_for
from games.web.new_games import NewGame, start_game
from games.web.responses import route
from games.web.visitors import player_or_new_guest
from ladder import leaderboard, seeks, slow_seeks
from ladder.api import days_named, pool_named
from ladder.exclusions import may_be_rated, set_exclusion
from ladder.glicko import Estimate
from ladder.models import Exclusion, Pool
from ladder.ratings import GAMES_A_DAY
from solver.rulesets import COUNTS, RULE_SETS

# In the session, from the press of a button until the page that it leads to has been sent.
_ASKED_KEY = "seek_asked"
# How the last match fell through. A "void" one was nobody's doing.
_LET_DOWN_BY = {*CalledOff, "void"}
# For each move of a slow game that the page leaves open, unless its player has just had another.
USUAL_DAYS = 3


@ensure_csrf_cookie
@route("GET", "POST")
def quick_match(request: HttpRequest) -> HttpResponse:
    """The page makes the seek, as it must keep it alive. It does so only after a POST here."""
    seeks.require_strangers()
    pool = _pool_for(request)
    if request.method == "POST":
        days = days_named(request.POST.get("days"))
        player_or_new_guest(request)
        request.session[_ASKED_KEY] = True
        after = request.POST.get("after", "")
        let_down = {"after": after} if after in _LET_DOWN_BY else {}
        code = read_code(request.POST.get("avoid", ""))
        avoiding = {"avoid": code} if code else {}
        words = {"language": pool.language} if "language" in request.POST else {}
        pace = {"days": days} if days else {}
        query = {"rules": pool.rules, **words, **let_down, **avoiding, **pace}
        return redirect(reverse("quick_match", query=query))
    player, days = find_player(request), days_named(request.GET.get("days"))
    context = {
        "start": pool._asdict() | {"asked": request.session.pop(_ASKED_KEY, False)},
        "language_names": {code: language_name(code) for code in offered_languages()},
        "days": days or USUAL_DAYS,
        "open_for": slow_seeks.OPEN_FOR,
        "clock": QUICK_MATCH.time_control,
        "may_be_rated": player and may_be_rated([player.pk]),
    }
    return render(request, "seek/page.html", context)


def _pool_for(request: HttpRequest) -> Pool:
    fields = request.POST if request.method == "POST" else request.GET
    return pool_named(fields.get("rules"), language_for(request, find_player(request)).code)


@route("POST")
def practise(request: HttpRequest) -> HttpResponse:
    seeks.require_strangers()
    rules, language = _pool_for(request)
    par = "auto" if rules == COUNTS.name else None
    game = start_game(request, NewGame(mode=Mode.COMPUTER, rules=rules, par=par, language=language))
    return redirect(f"{game.get_absolute_url()}?seeking")


@route("GET")
def show_leaderboard(request: HttpRequest) -> HttpResponse:
    if not settings.STRANGERS:
        raise Http404
    rules = request.GET.get("rules") or COUNTS.name
    if rules not in RULE_SETS:
        raise Refusal("not_found", _("The leaderboards are for counts and colours."))
    player, now = find_player(request), timezone.now()
    has_account = player and not player.is_guest
    context = {
        "rules": rules,
        "rule_sets": list(RULE_SETS),
        "player": player,
        "leaders": leaderboard.leaders(rules, now),
        "position": leaderboard.position_of(player, rules, now) if player and has_account else None,
        "games_to_settle": leaderboard.games_to_settle(Estimate()),
        "active_days": leaderboard.ACTIVE_FOR.days,
        "places_shown": leaderboard.PLACES_SHOWN,
        "games_a_day": GAMES_A_DAY,
    }
    return render(request, "ladder/leaderboard.html", context)


@route("POST")
def change_listing(request: HttpRequest) -> HttpResponse:
    player, listed = find_player(request), request.POST.get("listed")
    if player is None or player.is_guest:
        raise Refusal("forbidden", _("Sign in to choose whether the leaderboard lists you."))
    if listed not in {"yes", "no"}:
        raise Refusal("bad_request", "Send listed=yes or listed=no.")
    set_exclusion(player, Exclusion.Cause.OPTED_OUT, excluded=listed == "no")
    return HttpResponseRedirect(reverse("profile") + "#ratings")
