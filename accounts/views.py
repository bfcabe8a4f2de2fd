"""A player's profile, and changing or deleting it."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import addresses, karma, name_changes, names
from accounts.adapter import next_url
from accounts.forms import RenameForm
from accounts.lifecycle import delete_player
from accounts.models import Challengers, Player, User
from accounts.players import find_player, guest_in, player_of
from accounts.signals import combine, gather, profile_requested, summary_requested

LEDGER_PAGE = 30
NOBODY = {
    "guest": True,
    "karma": 0,
    "wins": 0,
    "draws": 0,
    "losses": 0,
    "played": 0,
}


def summary(player: Player | None) -> dict[str, Any]:
    facts = {
        "name": _("Guest"),
        **NOBODY,
        "streak": 0,
        "best_streak": 0,
        "streaks": {},
        "best_streaks": {},
        "badges": [],
        "achievements": [],
        "ratings": {},
    }
    if player:
        own = {"name": player.name, "guest": player.is_guest, "karma": karma.total(player)}
        facts |= combine(own, gather(summary_requested, player=player))
    return facts


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    return JsonResponse(summary(find_player(request)))


@require_safe
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    email = addresses.email_of(player.user) if player and player.user else ""
    context = {"player": player, "facts": summary(player), "email": email}
    own = {"own": True, "challengers": Challengers.on_offer()}
    return render(request, "profile/profile.html", context | own)


@require_safe
@never_cache
def public_profile(request: HttpRequest, username: str) -> HttpResponse:
    user = User.objects.filter(username__iexact=username, is_active=True).first()
    holder = user or name_changes.holder_of(username)
    if not (holder and holder.is_active):
        raise Http404
    player = player_of(holder)
    profile_requested.send(None, player=player, viewer=find_player(request))
    if user is None:
        return redirect("public_profile", holder.username)
    context = {"player": player, "facts": summary(player), "own": False}
    return render(request, "profile/profile.html", context)


@require_safe
@never_cache
def ledger(request: HttpRequest) -> HttpResponse:
    if (player := find_player(request)) is None:
        return redirect("profile")
    entries = Paginator(karma.latest_first(player), LEDGER_PAGE)
    context = {"ledger": entries.get_page(request.GET.get("page")), "karma": karma.total(player)}
    return render(request, "profile/ledger.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def rename(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = RenameForm(user, request.POST if request.method == "POST" else None)
    try:
        if form.is_valid() and name_changes.rename(user, form.cleaned_data["username"]):
            messages.success(request, _("Your username is %(name)s.") % {"name": user.username})
            return redirect("profile")
    except IntegrityError:
        form.add_error("username", get_adapter().validation_error("username_taken"))
    context = {
        "form": form,
        "days_to_wait": name_changes.days_to_wait(user),
        "change_every": name_changes.CHANGE_EVERY.days,
        "held_for": name_changes.HELD_FOR.days,
    }
    return render(request, "profile/rename.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    if (player := find_player(request)) is None:
        return redirect("profile")
    typed = names.tidy(request.POST.get("name", ""))
    if not names.are_alike(typed, player.name):
        context = {"player": player, "mistyped": request.method == "POST", "typed": typed}
        return render(request, "profile/delete.html", context)
    response: HttpResponse = _erase(request, player)
    return response


# A guest has no password to give.
@reauthentication_required(enabled=lambda request: request.user.is_authenticated)  # type: ignore[untyped-decorator]
def _erase(request: HttpRequest, player: Player) -> HttpResponse:
    name, email = player.name, addresses.email_of(player.user) if player.user else ""
    delete_player(player)
    request.user = AnonymousUser()
    if guest_in(request.session) is None:  # A guest that this browser had set aside is not deleted.
        request.session.flush()
    messages.success(request, _("Your profile and its data are deleted."))
    if email:
        get_adapter().send_mail("account/email/account_deleted", email, {"name": name})
    return redirect("home")


@require_safe
@never_cache
@login_required
def prove(request: HttpRequest) -> HttpResponse:
    """Stands in for the password prompt, for an account that has no password."""
    context = {"way_back": next_url(request) or reverse("profile")}
    return render(request, "account/confirm_identity.html", context)
