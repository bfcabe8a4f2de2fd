"""Turning requests into callers' details, and refusals into responses."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from games.commands.registry import require_small
from games.ops import metrics, throttle
from games.refusals import Refusal

Route = Callable[..., HttpResponseBase]
# What a middleware wraps, and what it returns.
Handler = Callable[[HttpRequest], HttpResponse]

# The refusals of a room to someone who has no seat in it.
SHUT_OUT = frozenset({"not_found", "not_seated", "room_full", "expired", "cancelled"})
_PAGE_TITLES = {
    "not_found": gettext_lazy("Not found"),
    "no_such_day": gettext_lazy("No daily for that day"),
    "room_full": gettext_lazy("This room is full"),
    "expired": gettext_lazy("This room has expired"),
    "cancelled": gettext_lazy("This game was cancelled"),
    "sign_in_needed": gettext_lazy("Sign in to play rated games"),
    "not_a_member": gettext_lazy("Only for those who have joined"),
    "blocked": gettext_lazy("You cannot join this room"),
    "suspended": gettext_lazy("You are suspended"),
    "not_finished": gettext_lazy("No review yet"),
    "rate_limited": gettext_lazy("Not so fast"),
    "cookies_blocked": gettext_lazy("Cookies are blocked"),
    "csrf_failed": gettext_lazy("This page is out of date"),
}


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def address_of(request: HttpRequest) -> str:
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    return throttle.client_address(request.META.get("REMOTE_ADDR", ""), forwarded_for)


def received_at(request: HttpRequest) -> datetime:
    """When the request reached the server, before any wait for a thread."""
    arrived_at = request.META.get("wordgame.arrived_at")
    return timezone.now() - timedelta(seconds=time.monotonic() - arrived_at if arrived_at else 0)


def origin_of(request: HttpRequest) -> str:
    return settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"


def qr_code_of(link: str) -> str:
    """As the `src` of an image."""
    return segno.make(link, error="m").svg_data_uri(border=3, light="#fff")


def body_of(request: HttpRequest) -> bytes:
    declared = request.headers.get("Content-Length", "")
    require_small(int(declared) if declared.isdecimal() else 0)
    return request.body


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    metrics.refusals.labels(refusal.code).inc()
    response: HttpResponse
    if is_api(request):
        response = JsonResponse({"error": refusal.as_json()}, status=refusal.status)
    else:
        title = refusal.title or _PAGE_TITLES.get(refusal.code) or _("That did not work")
        is_a_games_page = request.method == "GET" and request.path.startswith("/g/")
        is_shut_out = is_a_games_page and refusal.code in SHUT_OUT
        context = {"title": title, "refusal": refusal, "is_shut_out": is_shut_out}
        response = render(request, "refused.html", context, status=refusal.status)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def route(*methods: str) -> Callable[[Route], Route]:
    """Mark a view that takes these methods, may raise a `Refusal`, and is never cached."""
    allowed = (*methods, "HEAD") if "GET" in methods else methods

    def decorate(view: Route) -> Route:
        @never_cache
        @wraps(view)
        def respond(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            # Django's `require_http_methods` would answer with no body, and so with no code.
            if request.method not in allowed:
                response = refuse(request, Refusal("method_not_allowed"))
                response["Allow"] = ", ".join(allowed)
                return response
            try:
                return view(request, **arguments)
            except Refusal as refusal:
                return refuse(request, refusal)

        return respond

    return decorate
