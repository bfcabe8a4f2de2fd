"""Which threads a request is answered on.

Each lane has a few threads of its own. A request waits for one at no cost, and a crowd in one lane
holds up none of the others.
"""

import re
from concurrent.futures import ThreadPoolExecutor

# Each lane's threads, and the "METHOD path" of its requests. The first that matches is taken.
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

_lanes = [
    (re.compile(pattern, re.DOTALL), ThreadPoolExecutor(threads, thread_name_prefix=name))
    for name, (threads, pattern) in LANES.items()
]


def lane_for(method: str, path: str) -> tuple[ThreadPoolExecutor, str | None]:
    """Its threads, and the code of the game if the request is a move."""
    request = f"{method} {path}"
    return next(
        (threads, found.groupdict().get("game"))
        for pattern, threads in _lanes
        if (found := pattern.fullmatch(request))
    )
