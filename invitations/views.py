"""The door that an outsider meets, and the one form by which they come in."""

import re
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from accounts import devices
from accounts.players import find_player, guests_in
from games.ops import metrics, throttle
from games.web.responses import address_of, route
from invitations import cookies, friends
from invitations.admissions import admission_of, come_in, unanswered
from invitations.models import Admission, Invitation

LONGEST_WAY_BACK = 500
_PASTED_LINK = re.compile(r"/invite/(\w+)")


def door(
    request: HttpRequest, *, is_shut_out: bool = False, may_switch: bool = False
) -> HttpResponse:
    """The same whatever was asked for, unless that is a link by which a friend may come in."""
    if request.path == "/join" and (pasted := _PASTED_LINK.search(request.GET.get("code", ""))):
        return redirect("invitation", pasted[1])
    get_token(request)  # A program needs the cookie before it can sign in, or use a device's code.
    heading_for = _heading_for(request)
    code = None if is_shut_out or not heading_for else friends.code_in(request)
    context: dict[str, Any] = {"may_switch": may_switch, "return_to": heading_for}
    if code and not _is_barred(request, None) and friends.try_code(request, code):
        context["action"] = f"{reverse('come_in')}?code={code}"
        response = _page(request, "invitation", context, 200)
    elif is_shut_out:
        response = _page(request, "shut_out", context, 403)
    elif (found := cookies.invitation_in(request)) and not _obstacle(request, found):
        response = _page(request, "invitation", context | {"action": reverse("come_in")}, 403)
    else:
        context |= {
            "takes_codes": friends.welcoming().exists(),
            "has_tried": request.path == "/join",
        }
        response = _page(request, "door", context, 403)
    if response.status_code == 403:
        metrics.refusals.labels("not_invited").inc()
    if heading_for:
        cookies.keep(response, cookies.HEADING_FOR, heading_for)
    add_never_cache_headers(response)
    return response


@route("GET", "POST")
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not settings.BY_INVITATION or not _could_use_a_link(request):
        return _carry_on(request)
    found = _find(request, token)
    if found is None:
        response = _ended(request, "wrong")
    elif request.user.is_staff and not found.allows_friends:  # It has nothing to give them.
        messages.info(request, _("You are already in. That link is for you to pass on."))
        response = redirect("home")
    elif request.method == "POST":
        response = _enter(request, found)
    elif why := _obstacle(request, found):
        response = _ended(request, why)
    else:
        response = _page(request, "invitation", {"action": ""}, 200)
        cookies.keep(response, cookies.INVITATION, found.pk)  # For after signing in.
    # With "no-referrer", a browser would not name the form's origin, which the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    return response


@route("GET", "POST")
def without_a_link(request: HttpRequest) -> HttpResponse:
    """The door's form: by a friend's code, or by the link that this browser opened before."""
    is_in = not settings.BY_INVITATION or admission_of(find_player(request))
    if is_in or request.method != "POST":
        return _carry_on(request)
    if code := friends.code_in(request):
        found = None if _is_barred(request, None) else friends.try_code(request, code)
        # Their own lost reply may have spent the last use.
        found = found or Invitation.objects.filter(admissions__in=unanswered(request)).first()
    else:
        found = cookies.invitation_in(request)
    return _enter(request, found, is_friend=bool(code)) if found else door(request)


@route("POST")
def start_afresh(request: HttpRequest) -> HttpResponse:
    """Frees a shared computer of a guest who is shut out. Others do this on the devices page."""
    admission = admission_of(find_player(request))
    if admission and admission.shut_out_at and not request.user.is_authenticated:
        devices.forget(request.session, guests_in(request.session))
    return redirect("home")


def _could_use_a_link(request: HttpRequest) -> bool:
    """Staff who came by none may take one, so that their quiz links let a class in."""
    admission = admission_of(find_player(request))
    return admission is None or (request.user.is_staff and not admission.invitation_id)


def _find(request: HttpRequest, token: str) -> Invitation | None:
    # Past the limit a right link is refused too, or guessing would still pay.
    throttle.check("address_wrong_codes", address_of(request))
    # A sentence's punctuation may have come along with it.
    typed = "".join(filter(str.isalnum, token)).upper()
    found = Invitation.objects.filter(token=typed).first()
    if found is None:
        throttle.spend("address_wrong_codes", address_of(request))
    return found


def _is_barred(request: HttpRequest, link: Invitation | None) -> bool:
    """Someone at this browser is shut out, and came by this link. With none, by any."""
    if not (marked := cookies.read(request, cookies.SHUT_OUT)):
        return False
    theirs = Admission.objects.filter(pk=marked, shut_out_at__isnull=False)
    return (theirs.filter(invitation=link) if link else theirs).exists()


def _obstacle(request: HttpRequest, link: Invitation) -> str | None:
    if _is_barred(request, link):
        return "barred"
    return None if unanswered(request).filter(invitation=link).exists() else link.ending


def _enter(request: HttpRequest, link: Invitation, *, is_friend: bool = False) -> HttpResponse:
    if _is_barred(request, link):
        return _ended(request, "barred")
    if not come_in(request, find_player(request), link, is_friend=is_friend):
        link.refresh_from_db()
        return _ended(request, link.ending or "used_up")
    response = _carry_on(request)
    cookies.keep(response, cookies.INVITATION, link.pk)
    return response


def _heading_for(request: HttpRequest) -> str:
    """Only a page, and not an icon that a browser asks for by itself."""
    path = request.get_full_path()
    bare = request.path.rstrip("/")  # Inside, a slash too many or too few is put right.
    is_a_page = bare and (is_valid_path(bare) or is_valid_path(f"{bare}/"))
    return path if request.method == "GET" and is_a_page and len(path) <= LONGEST_WAY_BACK else ""


def _carry_on(request: HttpRequest) -> HttpResponse:
    way_back = cookies.read(request, cookies.HEADING_FOR) or ""
    # Another tab may have met the door since this one did, or have come in first.
    if (code := friends.code_in(request)) and code not in way_back:
        way_back = f"{reverse('join')}?code={code}"
    is_for_them = way_back and not f"{way_back}/".startswith("/admin/")
    response = HttpResponseRedirect(way_back if is_for_them else reverse("home"))
    if way_back:
        response.delete_cookie(cookies.HEADING_FOR, samesite="Lax")
    return response


def _ended(request: HttpRequest, why: str) -> HttpResponse:
    # No cookie remembers such a link, so the choice of a language comes back by its address.
    context = {"why": why, "this_page": request.path}
    return _page(request, "ended", context, {"wrong": 404, "barred": 403}.get(why, 410))


def _page(request: HttpRequest, name: str, context: dict[str, Any], status: int) -> HttpResponse:
    # Left to itself, Sign in would carry an invitation's address along.
    usual = {
        "player": find_player(request),
        "may_switch": False,
        "return_to": cookies.read(request, cookies.HEADING_FOR) or "",
    }
    context = usual | context
    context.setdefault("this_page", context["return_to"])  # So would the choice of a language.
    return render(request, f"invitations/{name}.html", context, status=status)
