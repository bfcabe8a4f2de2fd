import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These load models, so they have to follow Django's set-up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from alerts import inbox  # noqa: E402
from clubs import sockets as races  # noqa: E402
from config import periodic  # noqa: E402
from config.handler import Handler  # noqa: E402
from config.middleware import SameOriginOnly  # noqa: E402
from games.sockets import routing as rooms  # noqa: E402
from ladder import sockets as seeks  # noqa: E402

# The rooms' end with a route that catches every other address.
_sockets = URLRouter(
    [route for app in (inbox, races, seeks, rooms) for route in app.websocket_urlpatterns]
)
_router = ProtocolTypeRouter(
    {
        "http": Handler(),
        "websocket": SameOriginOnly(_sockets),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Plain Daphne has no start-up event, so there the first connection starts the periodic work.
    periodic.start()
    # Daphne takes this from a header that anyone can send, and it changes routes and links.
    await _router(scope | {"root_path": ""}, receive, send)
