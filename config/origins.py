"""Keeps other sites from opening a socket with a player's cookies."""

from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_origin(origin: str, host: str) -> bool:
    """Compares scheme, host and port. Channels' own validator lets any port through."""
    origin, host = origin.lower(), host.lower()
    if settings.PUBLIC_ORIGIN and origin == settings.PUBLIC_ORIGIN:
        return True
    scheme = "https" if settings.HTTPS_ONLY else "http"
    domain, _port = split_domain_port(host)
    return origin == f"{scheme}://{host}" and validate_host(domain, settings.ALLOWED_HOSTS)


class SameOriginOnly:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        if is_own_origin(origin, host):
            await self.inner(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})  # Before the handshake ends, this is a 403.
