import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These load models, so they have to follow Django's set-up.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config import periodic  # noqa: E402
from config.handler import Handler  # noqa: E402
from config.lanes import InLanes  # noqa: E402
from config.origins import SameOriginOnly  # noqa: E402
from games.sockets.routing import websocket_urlpatterns  # noqa: E402

_router = ProtocolTypeRouter(
    {
        "http": InLanes(Handler()),
        "websocket": SameOriginOnly(AuthMiddlewareStack(URLRouter(websocket_urlpatterns))),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Plain Daphne has no start-up event, so there the first connection starts the periodic work.
    periodic.start()
    await _router(scope, receive, send)
