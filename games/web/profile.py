"""The routes behind a profile: a guest's name, who may challenge, and the plot of skill."""

import msgspec
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import name_changes, names
from accounts.adapter import next_url
from accounts.models import Challengers, Player
from accounts.players import find_player
from games.commands.registry import decode
from games.ops import throttle
from games.refusals import Refusal, require_one_of
from games.stats import skill
from games.web.responses import body_of, route
from games.web.visitors import player_or_new_guest


class NewName(msgspec.Struct):
    name: str


class NewChallengers(msgspec.Struct):
    challengers: str


def _rename(request: HttpRequest, typed: str) -> str:
    if request.user.is_authenticated:
        raise Refusal(
            "not_available", _("An account goes by its username. Change it in the profile.")
        )
    try:
        chosen = names.chosen_name(typed)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None
    guest = player_or_new_guest(request)
    if chosen != guest.guest_name:
        throttle.spend("name_changes", guest.pk)
        name_changes.rename_guest(guest, chosen)
    return chosen


@route("POST")
def name(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"name": _rename(request, decode(body_of(request), NewName).name)})


@route("GET", "POST")
def name_page(request: HttpRequest) -> HttpResponse:
    way_back = next_url(request) or reverse("profile")
    if request.user.is_authenticated:
        return redirect("rename")
    typed, error, status = request.POST.get("name", ""), "", 200
    if request.method == "POST":
        try:
            _rename(request, typed)
            return HttpResponseRedirect(way_back)
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
    context = {"player": find_player(request), "typed": typed, "error": error, "way_back": way_back}
    return render(request, "profile/name.html", context | {"longest": names.LONGEST}, status=status)


def _allow(request: HttpRequest, who: str) -> None:
    require_one_of("challengers", who, Challengers.values)
    Player.objects.filter(pk=player_or_new_guest(request).pk).update(challengers=who)


@route("GET", "POST")
def challengers(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _allow(request, decode(body_of(request), NewChallengers).challengers)
    return JsonResponse({"challengers": (find_player(request) or Player()).challengers})


@route("POST")
def challengers_form(request: HttpRequest) -> HttpResponse:
    _allow(request, request.POST.get("challengers", ""))
    messages.success(request, _("Your choice of who may challenge you is saved."))
    return redirect("profile")


@route("POST")
def skill_plot(request: HttpRequest) -> HttpResponse:
    """The page asks for it while games are still to be analysed."""
    if (player := find_player(request)) is None:
        raise Refusal("forbidden", _("This browser has played no games."))
    skill.catch_up(player)
    return render(request, "profile/skill.html", {"progress": skill.progress_of(player)})
