"""The routes by which a guest carries on in another browser.

A code travels only in a URL's fragment or a POST's body, so no log or Referer can hold it.
"""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from accounts import devices
from accounts.adapter import next_url
from accounts.models import Link, Player
from accounts.names import isolated
from accounts.players import GUEST_KEY, find_player, guests_in, name_browser
from clubs.membership import usual_nickname
from config.device_rules import are_rivals, require_no_sanction, worth_keeping, would_spoil_a_quiz
from games.codes import new_link_code, read_link_code
from games.commands.registry import decode
from games.ops import throttle
from games.refusals import Refusal
from games.web.links import shared_origin_of
from games.web.pages import LONGEST_PASTE
from games.web.responses import address_of, body_of, qr_code_of, route
from games.web.visitors import player_or_new_guest
from invitations.admissions import is_shut_out

NO_SUCH_CODE = gettext_lazy("That code is wrong, used or too old. Check it, or get a new one.")
NO_GAMES = gettext_lazy("This browser has no games, or has been cut off.")
HAS_AN_ACCOUNT = gettext_lazy("You have an account, so just sign in on your other device.")
FROM_A_SETTER = gettext_lazy(
    "That code is from whoever set a quiz that you are playing, so it cannot be used here. If you "
    "set it yourself, leave the quiz here, in its settings, and then get a new code."
)
SIGNED_IN = gettext_lazy(
    "You are signed in here. Sign in on the other device too, and its games will join you."
)


class TypedCode(msgspec.Struct):
    code: str


# The API


@route("POST")
def link(request: HttpRequest) -> HttpResponse:
    body_of(request)  # Nothing in it is used, but its limit holds.
    return JsonResponse(_make_link(request))


@route("POST")
def use(request: HttpRequest) -> HttpResponse:
    found = _find_link(request, decode(body_of(request), TypedCode).code)
    set_aside = _use_link(request, found)
    return JsonResponse({"name": found.player.name, "set_aside": [one.name for one in set_aside]})


@route("GET")
def listing(request: HttpRequest) -> HttpResponse:
    if (player := find_player(request)) is None:
        return JsonResponse({"devices": [], "code_waits": False})
    others = devices.other_devices(request.session, player).values("label", "linked_at")
    waiting = devices.live_links().filter(player=player, used_by=None)
    return JsonResponse({"devices": list(others), "code_waits": waiting.exists()})


@route("POST")
def cut_off(request: HttpRequest) -> HttpResponse:
    body_of(request)  # Nothing in it is used, but its limit holds.
    devices.cut_off_others(request, _require_guest(request))
    return JsonResponse({})


# The pages


@route("GET", "POST")
def devices_page(request: HttpRequest) -> HttpResponse:
    """Where a guest gets a code, and sees and changes what is linked."""
    if (player := find_player(request)) is None:
        if request.method == "POST":
            messages.error(request, str(NO_GAMES))
        return HttpResponseRedirect(_with_next(request, "link"))
    error, status = "", 200
    if request.method == "POST":
        try:
            return _act(request, request.POST.get("action", ""))
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
    context = {
        "player": player,
        "others": devices.other_devices(request.session, player),
        "set_aside": _set_aside(request),
        "error": error,
    }
    return _page(request, "devices/page.html", context, status)


def _act(request: HttpRequest, action: str) -> HttpResponse:
    if action == "link":
        made = _make_link(request)
        return _page(request, "devices/code.html", made | {"qr_code": qr_code_of(made["url"])})
    guest, guests = _require_guest(request), guests_in(request.session)
    chosen = next((one for one in guests if str(one.pk) == request.POST.get("guest")), None)
    if action == "cut-off":
        devices.cut_off_others(request, guest)
        messages.success(request, _("Done. Only this browser has your games now."))
        return HttpResponseRedirect(_with_next(request, "devices"))
    if action == "unlink" and chosen:
        if not devices.unlink(request.session, chosen):
            raise Refusal("not_available", _("No other device has your games, so they stay here."))
        messages.success(
            request, _("This browser is unlinked. The games are on your other device.")
        )
        return HttpResponseRedirect(reverse("home"))
    if action == "forget" and chosen:
        require_no_sanction(guests)
        devices.forget(request.session, guests)
        messages.success(request, _("This browser is ready for someone new."))
        return _carry_on(request)
    if action == "switch" and chosen:
        request.session[GUEST_KEY] = chosen.pk
    elif action == "merge":
        require_no_sanction(guests)
        if len(guests) > 1 and not devices.merge_guests(request, guests):
            raise Refusal("forbidden", NO_GAMES)
    else:
        raise Refusal("bad_request", _("That is out of date. Here is how things stand now."))
    return _carry_on(request)


@sensitive_post_parameters()
@route("GET", "POST")
def link_page(request: HttpRequest) -> HttpResponse:
    """Where a code is typed or its link opened, and then confirmed."""
    typed, error, status = request.POST.get("code", "")[:LONGEST_PASTE], "", 200
    if request.method == "POST":
        try:
            return _confirm(request, typed)
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
    context = {"typed": typed, "error": error, "set_aside": _set_aside(request)}
    return _page(request, "devices/enter.html", context, status)


def _confirm(request: HttpRequest, typed: str) -> HttpResponse:
    found = _find_link(request, typed)
    if found.player == find_player(request):
        # A link that is tapped in a chat app opens in the browser that it was meant to get out of.
        if not (found.is_way_back or devices.other_devices(request.session, found.player)):
            message = _("This browser made that code. Use it in your other one.")
            raise Refusal("not_available", message)
        return _carry_on(request)  # A second tap.
    _require_open(request, found)
    if "confirmed" in request.POST:
        if _use_link(request, found):
            return HttpResponseRedirect(_with_next(request, "devices"))
        return _carry_on(request)
    if request.user.is_authenticated:
        raise Refusal("not_available", SIGNED_IN)
    name_browser(request.session)  # By which it is known again, if the next reply is lost.
    context = {
        "guest": found.player,
        "code": read_link_code(typed),
        "is_way_back": found.is_way_back,
        # A pupil may never have seen any other name.
        "nickname": usual_nickname(found.player) if found.is_way_back else "",
        "set_aside": worth_keeping(guests_in(request.session), found),
    }
    return _page(request, "devices/confirm.html", context)


def _page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    way_back = next_url(request)
    return render(
        request, template, context | {"way_back": way_back, "return_to": way_back}, status=status
    )


def _carry_on(request: HttpRequest) -> HttpResponse:
    way_back = next_url(request)
    # A game's page shows no messages, and would leave this one for some later page.
    if not way_back and (player := find_player(request)):
        messages.success(
            request, _("You are playing as %(name)s.") % {"name": isolated(player.name)}
        )
    return HttpResponseRedirect(way_back or reverse("home"))


def _with_next(request: HttpRequest, page: str) -> str:
    way_back = next_url(request)
    return reverse(page) + (way_back and f"?{urlencode({'next': way_back})}")


def _set_aside(request: HttpRequest) -> list[Player]:
    return guests_in(request.session)[1:]


# What both do


def _require_guest(request: HttpRequest) -> Player:
    if (player := find_player(request)) is None:
        raise Refusal("forbidden", NO_GAMES)
    if not player.is_guest:
        raise Refusal("not_available", HAS_AN_ACCOUNT)
    return player


def _make_link(request: HttpRequest) -> dict[str, Any]:
    guest = player_or_new_guest(request)
    if not guest.is_guest:
        raise Refusal("not_available", HAS_AN_ACCOUNT)
    throttle.spend("device_links", guest.pk)
    code = new_link_code()
    if (made := devices.make_link(request, guest, code)) is None:
        raise Refusal("forbidden", NO_GAMES)
    url = f"{shared_origin_of(request)}{_with_next(request, 'link')}#{code}"
    return {"url": url, "code": code, "expires_at": made.expires_at}


def _find_link(request: HttpRequest, typed: str) -> Link:
    # Past the limit a right code is refused too, or guessing codes would still pay.
    throttle.check("address_wrong_codes", address_of(request))
    code = read_link_code(typed)
    if (found := code and devices.find_link(code)) and not is_shut_out(found.player):
        return found
    throttle.spend("address_wrong_codes", address_of(request))
    raise Refusal("not_found", NO_SUCH_CODE)


def _require_open(request: HttpRequest, found: Link) -> None:
    if not devices.is_open_to(found, request.session):
        raise Refusal("not_found", NO_SUCH_CODE)


def _use_link(request: HttpRequest, found: Link) -> list[Player]:
    """Returns the guests that this browser has set aside."""
    _require_open(request, found)
    player = find_player(request)
    here = [player] if player and not player.is_guest else guests_in(request.session)
    others = [one for one in here if one != found.player]
    if are_rivals(found.player, others):
        found.delete()  # Or they would try again in a private window.
        message = _(
            "That code is from someone you are playing or have just played, so it cannot be used "
            "here. If you are both the same person, sign in to one account on both."
        )
        raise Refusal("forbidden", message)
    if would_spoil_a_quiz(found.player, others):
        found.delete()
        raise Refusal("forbidden", FROM_A_SETTER)
    if request.user.is_authenticated:
        raise Refusal("not_available", SIGNED_IN)
    set_aside = worth_keeping(others, found)
    require_no_sanction([*others, found.player] if set_aside else others)
    if not devices.use_link(request, found, set_aside):
        raise Refusal("not_found", NO_SUCH_CODE)
    return set_aside
