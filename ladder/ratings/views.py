"""The leaderboard's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "ladder/leaderboard.html")
