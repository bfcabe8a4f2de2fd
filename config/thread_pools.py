"""Which threads a request is answered on.

The pools bound both threads and database connections. A request holds neither while it waits, and
a crowd in one pool holds up none of the others. Keep any route that can be slow out of the last.
"""

import re
from concurrent.futures import ThreadPoolExecutor

# Each pool's threads, and the "METHOD path" of its requests. The first that matches is taken.
POOLS = {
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

_pools = [
    (re.compile(pattern, re.DOTALL), ThreadPoolExecutor(threads, thread_name_prefix=name))
    for name, (threads, pattern) in POOLS.items()
]


def pool_for(method: str, path: str) -> tuple[ThreadPoolExecutor, str | None]:
    """The request's pool, and the code of the game if it is a move."""
    request = f"{method} {path}"
    return next(
        (pool, found.groupdict().get("game"))
        for pattern, pool in _pools
        if (found := pattern.fullmatch(request))
    )
