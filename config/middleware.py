"""The site's middleware: Django's kind, then the ASGI one that guards its sockets."""

import re
import time
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from accounts.players import GUEST_KEY
from common import postgres
from config import errors
from games.ops import conflicts, metrics, outage, throttle
from games.refusals import Refusal
from games.web.responses import Handler, address_of, refuse

# These are nobody's cost, and some must not need the database, as reading a session would.
FREE = re.compile(r"/(healthz|offline|service-worker\.js|manifest\.webmanifest|favicon\.ico)")
# Running out of processor time must cost nobody a game, so these go on, at the pace of commands.
NEEDED_IN_PLAY = re.compile(
    r"/(g|api/games)/[^/]+(/|/commands|/notes|/messages)?"
    r"|/(race|api/races|quiz|api/quizzes|accounts)/.*|/api/(time|players|seek|seek/cancel|words/random)"
)
# By session, the player that it last named.
payers = LocMemCache("payers", {"OPTIONS": {"MAX_ENTRIES": throttle.MOST_KEYS}})


def keep_to_the_public_name(handle: Handler) -> Handler:
    """With or without `www.` is one site. Served at both, a guest would be two people."""
    public = urlsplit(settings.PUBLIC_ORIGIN).hostname or ""
    twin = public.removeprefix("www.") if public.startswith("www.") else f"www.{public}"

    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.META.get("HTTP_HOST", "").lower().partition(":")[0].removesuffix(".")
        if not public or name != twin:
            return handle(request)
        # A guest who already has a cookie there would lose their games by leaving it.
        has_cookie = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_cookie and _is_allowed(twin):
            return handle(request)
        there = settings.PUBLIC_ORIGIN + request.get_full_path()
        return HttpResponsePermanentRedirect(there, preserve_request=True)

    return middleware


def time_requests(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = handle(request)
        metrics.requests.labels(response.status_code).observe(time.perf_counter() - start)
        return response

    return middleware


class CompressPages(GZipMiddleware):
    """Only pages: a move's answer is small, and its processor time matters more."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not (request.COOKIES and _may_repeat_its_address(request, response)):
            return super().process_response(request, response)
        return response


def _may_repeat_its_address(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Another site can choose the address, and a compressed length would tell if it held a secret.

    That is the BREACH attack. `Sec-Fetch-Site` cannot say who chose it: Firefox calls every page
    "same-origin" once a service worker passes the request on.
    """
    # The pages of allauth's mailed links answer 200 to any key.
    has_key = request.resolver_match and "key" in request.resolver_match.kwargs
    return bool(request.GET or response.status_code != 200 or has_key)


def content_security_policy(handle: Handler) -> Handler:
    rules = settings.CONTENT_SECURITY_POLICY.items()
    policy = "; ".join(f"{directive} {sources}" for directive, sources in rules)

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        # Django's debug pages have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in {404, 500}):
            response["Content-Security-Policy"] = policy
        return response

    return middleware


def give_up_in_an_outage(handle: Handler) -> Handler:
    """Each request takes seconds to find PostgreSQL gone. Those queued behind it need not."""

    def middleware(request: HttpRequest) -> HttpResponse:
        arrived_at = request.META.get("wordgame.arrived_at")
        if arrived_at and outage.database_was_missed_since(arrived_at):
            return errors.failure(request, Refusal("unavailable"))
        return handle(request)

    return middleware


def charge_processor_time(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if FREE.fullmatch(request.path):
            return handle(request)
        session = request.session
        payer = throttle.payer(
            user_id=session.get(SESSION_KEY),
            player_id=session.get(GUEST_KEY),
            address=address_of(request),
        )
        if not payer.startswith("address:"):
            payers.set(session.session_key, payer, timeout=None)
        with throttle.charged_to(payer):
            try:
                _require_processor_time(request, payer)
            except Refusal as refusal:
                spent = refusal
            else:
                return handle(request)
        return refuse(request, spent)  # Free of charge, so that the wait it names is true.

    return middleware


def _require_processor_time(request: HttpRequest, payer: str) -> None:
    try:
        throttle.require_processor_time()
    except Refusal:
        if not NEEDED_IN_PLAY.fullmatch(request.path):
            raise
        if not request.path.endswith("/commands"):  # Those are counted already.
            throttle.spend("commands", f"{payer}:{request.method}")


class RefuseWritesForTheVanished(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = conflicts.refusal_for(error)
        return refuse(request, refusal) if refusal else None


def refuse_nul(handle: Handler) -> Handler:
    """PostgreSQL cannot hold a NUL, and the admin would pass one from its URLs to a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        return handle(request)

    return middleware


def allow_long_work_in_the_admin(handle: Handler) -> Handler:
    """It searches whole tables, and hashes passwords inside its transactions."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):
            postgres.allow(postgres.LONG_WORK)
        return handle(request)

    return middleware


class SameOriginOnly:
    """Keeps other sites from opening a socket with a player's cookies."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        if _is_own_origin(origin.lower(), host.lower()):
            await self.inner(scope, receive, send)
        else:
            await refuse_handshake(scope, receive, send)


async def refuse_handshake(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})  # Before the handshake ends, this is a 403.


def _is_own_origin(origin: str, host: str) -> bool:
    """Compares scheme, host and port. Channels' own validator lets any port through."""
    if settings.PUBLIC_ORIGIN and origin == settings.PUBLIC_ORIGIN:
        return True
    scheme = "https" if settings.HTTPS_ONLY else "http"
    return origin == f"{scheme}://{host}" and _is_allowed(host)


def _is_allowed(host: str) -> bool:
    request = HttpRequest()
    request.META["HTTP_HOST"] = host
    try:
        request.get_host()
    except DisallowedHost:
        return False
    return True
