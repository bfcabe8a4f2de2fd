"""What a failed request gets: JSON under /api/, and a page everywhere else."""

import string
import sys
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils.encoding import escape_uri_path
from django.utils.log import log_response
from django.utils.translation import gettext as _

from config.context import page_for_nobody
from games.ops import outage
from games.refusals import Refusal
from games.web.responses import is_api, refuse


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):  # Another tab has just signed in or out.
        response = failure(request, Refusal("unavailable", retry_after=1))
        # Django would log a 503 as an error, unless this function of its own has logged it first.
        log_response("A session ended mid-request", response=response, level="warning")
        return response
    if is_api(request):
        return refuse(request, Refusal("bad_request"))
    # The Host header may be the fault, so this page is made without the request.
    return HttpResponse(page_for_nobody("400.html"), status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("forbidden"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # An address that was typed or pasted may end in a slash, or in a sentence's punctuation.
    meant = request.path.rstrip(string.punctuation) or "/"
    is_in_the_admin = request.path.startswith("/admin/")  # It would put a slash back, for ever.
    if request.method in {"GET", "HEAD"} and meant != request.path and not is_in_the_admin:
        with suppress(Resolver404):
            resolve(meant)
            query = request.META.get("QUERY_STRING", "")
            return HttpResponseRedirect(escape_uri_path(meant) + (query and f"?{query}"))
    return refuse(request, Refusal("not_found", _("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, outage.refusal_for(sys.exception()))


def failure(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_api(request):
        return refuse(request, refusal)
    # The database may be the fault, so this page is made without the session.
    return HttpResponse(page_for_nobody(f"{refusal.status}.html"), status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    return refuse(request, Refusal("csrf_failed" if has_cookie else "cookies_blocked"))
