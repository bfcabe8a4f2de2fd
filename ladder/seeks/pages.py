"""The page on which a player waits for a quick match, and the practice that it offers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from games.codes import read_code
from games.modes import Mode
from games.room.creating import QUICK_MATCH
from games.rules import CalledOff
from games.web.new_games import NewGame, start_game
from games.web.responses import route
from games.web.visitors import player_or_new_guest
from ladder.ratings.standing import may_be_rated
from ladder.seeks.api import pool_named
from solver.rulesets import COUNTS

# In the session, from the press of a button until the page that it leads to has been sent.
_ASKED_KEY = "seek_asked"
# How the last match fell through. A "void" one was nobody's doing.
_LET_DOWN_BY = {*CalledOff, "void"}


@ensure_csrf_cookie
@route("GET", "POST")
def quick_match(request: HttpRequest) -> HttpResponse:
    """The page makes the seek, as it must keep it alive. It does so only after a POST here."""
    if request.method == "POST":
        rules = pool_named(request.POST.get("rules"))
        player_or_new_guest(request)
        request.session[_ASKED_KEY] = True
        after = request.POST.get("after", "")
        let_down = {"after": after} if after in _LET_DOWN_BY else {}
        code = read_code(request.POST.get("avoid", ""))
        avoiding = {"avoid": code} if code else {}
        return redirect(reverse("quick_match", query={"rules": rules, **let_down, **avoiding}))
    player = find_player(request)
    context = {
        "start": {
            "rules": pool_named(request.GET.get("rules")),
            "asked": request.session.pop(_ASKED_KEY, False),
        },
        "clock": QUICK_MATCH.time_control,
        "may_be_rated": player and may_be_rated([player.pk]),
    }
    return render(request, "seek/page.html", context)


@route("POST")
def practise(request: HttpRequest) -> HttpResponse:
    rules = pool_named(request.POST.get("rules"))
    par = "auto" if rules == COUNTS.name else None
    game = start_game(request, NewGame(Mode.COMPUTER, rules=rules, par=par))
    return redirect(f"{game.get_absolute_url()}?seeking")
