"""The profile's plot of skill, which its page asks for while games are still to be analysed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import find_player
from games.refusals import Refusal
from games.stats import skill
from games.web.responses import route


@route("POST")
def catch_up(request: HttpRequest) -> HttpResponse:
    if (player := find_player(request)) is None:
        raise Refusal("forbidden", "This browser has played no games.")
    skill.catch_up(player)
    return render(request, "profile/skill.html", {"progress": skill.progress_of(player)})
