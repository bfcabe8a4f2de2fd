"""On a site that is by invitation, every route is closed to an outsider unless it is listed here.

It answers before the address is looked up or the CSRF token checked, so that an outsider learns
nothing from how they are refused. Sockets are closed by `visitors_in`, in `accounts/players.py`.
"""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.access import insiders
from accounts.players import LINKS_KEY, find_player, guests_in
from games.refusals import Refusal
from games.web.responses import Handler, is_api, refuse
from invitations import cookies, views
from invitations.admissions import admission_of
from invitations.models import Admission


def _paths(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# These are the same for everyone, and need no session. Static files are served before the gate.
FOR_ANYONE = _paths(
    r"/(healthz|robots\.txt|favicon\.ico|manifest\.webmanifest|service-worker\.js|offline)",
)
WAYS_OUT = _paths(
    r"/accounts/logout/",
    r"/alerts/unsubscribe/[^/]+",
    r"/start-afresh",
    r"/language",
)
# Not for someone who is shut out: whoever signed in after them would be merged with them.
WAYS_IN = _paths(
    r"/invite(/[^/]+/?)?",
    r"/link",
    r"/admin/login/",
    r"/accounts/(login|inactive)/",
    r"/accounts/confirm-email/[-:\w]+/",
    r"/accounts/password/reset/(done/|key/done/|key/\w+-[-\w]+/)?",
    r"/accounts/(google|github)/login/(callback/)?",
    r"/accounts/3rdparty/login/(cancelled|error)/",
)
USING_A_CODE = "/api/me/link/use"
# In `request.META`, so that pages offer no link that leads only to the door.
IS_OUTSIDE = "wordgame.is_outside"


def keep_outsiders_out(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.BY_INVITATION or FOR_ANYONE.fullmatch(request.path):
            return handle(request)
        player = find_player(request)
        admission = admission_of(player)
        if admission and admission.retry_key:  # The reply that let them in has arrived.
            Admission.objects.filter(pk=admission.pk).update(retry_key="")
        if request.user.is_staff or (admission and not admission.shut_out_at):
            return handle(request)
        request.META[IS_OUTSIDE] = True
        response = _answer(request, handle, is_shut_out=admission is not None)
        if admission:
            cookies.keep(response, cookies.SHUT_OUT, admission.pk)
        return response

    return middleware


def _answer(request: HttpRequest, handle: Handler, *, is_shut_out: bool) -> HttpResponse:
    path = request.path
    if WAYS_OUT.fullmatch(path) or (WAYS_IN.fullmatch(path) and not is_shut_out):
        return handle(request)
    if path == USING_A_CODE and not is_shut_out:
        response = handle(request)
        if response.status_code not in {400, 403, 404, 405, 409, 413}:
            return response
    if is_api(request):
        return refuse(request, Refusal("not_invited"))
    may_switch = _holds_an_insider(request)
    if may_switch and path == "/devices":
        return handle(request)
    return views.door(request, is_shut_out=is_shut_out, may_switch=may_switch)


def _holds_an_insider(request: HttpRequest) -> bool:
    """A browser that has switched to a guest who is outside has to be able to switch back."""
    guests = guests_in(request.session) if LINKS_KEY in request.session else []
    return bool(insiders([guest.pk for guest in guests]))
