"""Answers each HTTP request on one thread of a bounded pool, by calling Django as a WSGI app.

Django's ASGI handler starts a thread for every request, so a crowd would use up the database's
connections. asgiref's WsgiToAsgi cannot be given a pool.
"""

import asyncio
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from http import HTTPStatus
from io import BytesIO
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import parse_cookie

from common.threads import MOVES, OUTSIDE, PAGES, SLOW, Pool
from config.processor_time import payers
from games.live import downtime
from games.ops.throttle import client_address

Message = dict[str, Any]

# The "METHOD path" of a request, and its pool. The first that matches is taken. Each visitor may
# hold half of a pool. A row with a name counts as one visitor, so it leaves half to the other rows.
ROUTES = [
    (r"POST /api/games/(?P<game>[^/]+)/commands", MOVES, None),
    (r"\w+ /((g|api/games)/[^/]+/(review|why/.*)|profile/export)", SLOW, None),
    (r"POST /(profile|admin/chat/report/\d+)/skill", SLOW, None),
    (r"POST /accounts/(login|reauthenticate)/", PAGES, "passwords"),
    (r"POST /(accounts/(?!logout/).*|profile/delete)|.*/callback/", OUTSIDE, "other sites"),
    (r"\w+ /healthz", OUTSIDE, "health"),
    (r".*", PAGES, None),
]
_routes = [(re.compile(pattern, re.DOTALL), pool, name) for pattern, pool, name in ROUTES]

# A refusal costs time too, so a visitor who ignores them gets only one in this long.
REFUSAL_SECONDS = 0.1

# Everything is read as UTF-8. Django would try any codec that a client names, and fail on some.
_PARAMETERS_BUT_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


class Handler:
    def __init__(self) -> None:
        self._django: Any = get_wsgi_application()
        self._refused: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        arrived_at = monotonic()
        if (body := await _read_body(receive)) is None:
            return
        environ = _environ(scope, body) | {"wordgame.arrived_at": arrived_at}
        pool, who, game = _route(f"{scope['method']} {scope['path']}", environ)
        loop = asyncio.get_running_loop()
        # After the body, nothing else can come. A change is made even if its sender has gone.
        is_a_read = scope["method"] == "GET"
        hung_up = asyncio.ensure_future(receive()) if is_a_read else loop.create_future()

        def respond() -> list[Message]:
            """The messages that are left to send. A stream's go as they are made."""
            if hung_up.done():
                return []
            start: Message = {"type": "http.response.start"}

            def start_response(status: str, headers: list[tuple[str, str]]) -> None:
                start["status"] = int(status[:3])
                start["headers"] = [(n.encode(), v.strip().encode("latin-1")) for n, v in headers]

            with closing(self._django(environ, start_response)) as parts:
                if b"Content-Length" in dict(start["headers"]):
                    return [start, {"type": "http.response.body", "body": b"".join(parts)}]
                # Daphne would send a body after HEAD's reply, where a proxy expects the next reply.
                for message in _stream(start, () if scope["method"] == "HEAD" else parts):
                    if hung_up.done():
                        break
                    asyncio.run_coroutine_threadsafe(send(message), loop).result()
            return [{"type": "http.response.body"}]

        try:
            with downtime.handling(game) if game else nullcontext():
                messages = await pool.run(respond, who)
        finally:
            hung_up.cancel()
        if messages and messages[0].get("status") == HTTPStatus.TOO_MANY_REQUESTS:
            async with self._refused.setdefault(_visitor(environ), asyncio.Lock()):
                await asyncio.sleep(REFUSAL_SECONDS)
        for message in messages:
            await send(message)


def _route(request: str, environ: dict[str, Any]) -> tuple[Pool, str, str | None]:
    """The request's pool, whose share of it is used, and the code of the game if it is a move."""
    return next(
        (pool, name or _visitor(environ), found.groupdict().get("game"))
        for pattern, pool, name in _routes
        if (found := pattern.fullmatch(request))
    )


def _visitor(environ: dict[str, Any]) -> str:
    """Anyone can make up a cookie, so one counts only once it has been seen to name a player."""
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
    if session.isalnum() and (payer := payers.get(session[:40])):
        return str(payer)
    return client_address(environ["REMOTE_ADDR"], environ.get("HTTP_X_FORWARDED_FOR", ""))


async def _read_body(receive: Any) -> bytes | None:
    """None if the client hangs up first."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body)
    return None


def _environ(scope: Any, body: bytes) -> dict[str, Any]:
    """The request as PEP 3333 describes it."""
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # It could pass for the header that has a hyphen there.
            key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
            headers[key] = f"{headers[key]},{text}" if key in headers else text
    content_type = _PARAMETERS_BUT_BOUNDARY.sub("", headers.pop("HTTP_CONTENT_TYPE", ""))
    headers.pop("HTTP_CONTENT_LENGTH", None)
    host, port = scope.get("server") or ("unknown", 0)  # A Unix socket has no addresses.
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": content_type,
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


def _stream(start: Message, parts: Iterable[bytes]) -> Iterator[Message]:
    yield start
    for part in parts:
        yield {"type": "http.response.body", "body": part, "more_body": True}
