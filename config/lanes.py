"""How many requests may be inside Django at once.

Django starts a thread for every request, and each wants a database connection. So a request waits
here for a place in its lane, at no cost, and a crowd in one lane holds up none of the others.
"""

import asyncio
import re
import time
from contextlib import nullcontext
from typing import Any

from games.live import backlog

# Each lane's places, and the "METHOD path" of its requests. The first that matches is taken.
LANES = {
    "moves": (3, r"POST /api/games/(?P<game>[^/]+)/commands"),
    "seeks": (2, r"\w+ /api/seek(/cancel)?"),
    "files": (2, r"\w+ /static/.*"),
    "health": (1, r"\w+ /healthz"),
    "reviews": (2, r"\w+ /(g|api/games)/[^/]+/review|POST /(profile|admin/chat/report/\d+)/skill"),
    "reasons": (1, r"\w+ /api/games/[^/]+/why/.*"),
    "downloads": (2, r"\w+ /profile/export"),
    "sign-ins": (2, r"POST /accounts/(login|reauthenticate)/"),
    "mail and other sites": (4, r"POST /(accounts/(?!logout/).*|profile/delete)|.*/callback/"),
    "admin": (2, r"\w+ /admin/.*"),
    "the rest": (4, r".*"),
}


class InLanes:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.lanes = [
            (re.compile(pattern, re.DOTALL), asyncio.Semaphore(places))
            for places, pattern in LANES.values()
        ]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope = scope | {"arrived_at": time.monotonic()}
        request = f"{scope['method']} {scope['path']}"
        found, places = next(
            (found, places)
            for pattern, places in self.lanes
            if (found := pattern.fullmatch(request))
        )
        game = found.groupdict().get("game")
        with backlog.handling(game) if game else nullcontext():
            async with places:
                await self.inner(scope, receive, send)
