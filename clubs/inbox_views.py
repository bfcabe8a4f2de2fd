"""The page that lists all of a player's quizzes."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import find_player
from clubs import inbox
from clubs.models import Quiz
from games.web.responses import route

QUIZZES_A_PAGE = 40


@route("GET")
def quizzes_page(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    theirs = inbox.quizzes_of(player.pk) if player else Quiz.objects.none()
    page = Paginator(theirs, QUIZZES_A_PAGE).get_page(request.GET.get("page"))
    quizzes = inbox.describe(page, player.pk) if player else []
    return render(request, "home/all_quizzes.html", {"page": page, "quizzes": quizzes})
