"""The leaderboard, and opting out of it."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.players import find_player
from games.refusals import Refusal
from games.web.responses import route
from ladder.models.ratings import SETTLED_DEVIATION, Exclusion
from ladder.ratings import leaderboard, standing
from ladder.ratings.counting import GAMES_A_DAY
from ladder.ratings.glicko import Estimate
from solver.rulesets import COUNTS, RULE_SETS


@route("GET")
def show_leaderboard(request: HttpRequest) -> HttpResponse:
    rules = request.GET.get("rules") or COUNTS.name
    if rules not in RULE_SETS:
        raise Refusal("not_found", f"The leaderboards are for {' and '.join(RULE_SETS)}.")
    player, now = find_player(request), timezone.now()
    has_account = player and not player.is_guest
    context = {
        "rules": rules,
        "rule_sets": list(RULE_SETS),
        "player": player,
        "leaders": leaderboard.leaders(rules, now),
        "prospect": leaderboard.prospect_of(player, rules, now) if player and has_account else None,
        "games_to_settle": leaderboard.games_to_settle(Estimate()),
        "settled_deviation": SETTLED_DEVIATION,
        "active_days": leaderboard.ACTIVE_FOR.days,
        "places_shown": leaderboard.PLACES_SHOWN,
        "games_a_day": GAMES_A_DAY,
    }
    return render(request, "ladder/leaderboard.html", context)


@route("POST")
def change_listing(request: HttpRequest) -> HttpResponse:
    player, listed = find_player(request), request.POST.get("listed")
    if player is None or player.is_guest:
        raise Refusal("forbidden", "Sign in to choose whether the leaderboard lists you.")
    if listed not in {"yes", "no"}:
        raise Refusal("bad_request", "Send listed=yes or listed=no.")
    standing.set_exclusion(player, Exclusion.Cause.OPTED_OUT, excluded=listed == "no")
    return HttpResponseRedirect(reverse("profile") + "#ratings")
