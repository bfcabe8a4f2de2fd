"""What a failed request gets: JSON under /api/, and a page everywhere else."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games import outage
from games.refusals import Refusal
from games.responses import is_api, refuse


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return refuse(request, Refusal("bad_request"))
    # The Host header may be the fault, so this page is made without the request.
    return HttpResponse(render_to_string("400.html"), status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("forbidden"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_found", "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    refusal = outage.refusal_for(sys.exception())
    if is_api(request):
        return refuse(request, refusal)
    # The database may be the fault, so this page is made without the session.
    return HttpResponse(render_to_string(f"{refusal.status}.html"), status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    return refuse(request, Refusal("csrf_failed" if has_cookie else "cookies_blocked"))
