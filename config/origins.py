"""Keeps pages and sockets to the site's own address."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect

from games.web.responses import Handler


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
