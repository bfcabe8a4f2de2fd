import os
from typing import Any, cast

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These load models, so they have to follow Django's set-up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from alerts.inbox import InboxSocket  # noqa: E402
from chat.sockets import RoomSocketWithChat  # noqa: E402
from clubs.sockets import RaceSocket  # noqa: E402
from config import periodic  # noqa: E402
from config.handler import Handler  # noqa: E402
from config.origins import SameOriginOnly, refuse_handshake  # noqa: E402
from games.sockets import hub  # noqa: E402
from ladder.sockets import SeekSocket  # noqa: E402

_routes: list[Any] = [
    path("ws/games/<str:code>", hub.application(RoomSocketWithChat)),
    path("ws/races/<str:code>", hub.application(RaceSocket)),
    path("ws/inbox", hub.application(InboxSocket)),
    path("ws/seek", hub.application(SeekSocket)),
    re_path("", cast(Any, refuse_handshake)),
]
_router = ProtocolTypeRouter(
    {
        "http": Handler(),
        "websocket": SameOriginOnly(URLRouter(_routes)),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Plain Daphne has no start-up event, so there the first connection starts the periodic work.
    periodic.start()
    # Daphne takes this from a header that anyone can send, and it changes routes and links.
    await _router(scope | {"root_path": ""}, receive, send)
