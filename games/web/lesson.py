"""The guided first game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.editions import current_edition
from games.modes import Mode
from games.room import creating
from games.web.lesson_steps import SECRET
from games.web.responses import address_of, route
from games.web.visitors import player_or_new_guest
from solver.rulesets import COUNTS


@route("GET", "POST")
def learn(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "lesson/page.html")
    player = player_or_new_guest(request)
    creating.spend_new_game(player.pk, address_of(request))
    game = creating.blank_game(Mode.LESSON, COUNTS.name, current_edition(), timezone.now())
    return redirect(creating.store_puzzle(game, player, SECRET, hard=False, guess_limit=None))
