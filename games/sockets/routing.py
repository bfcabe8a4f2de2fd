from typing import Any, cast

from django.urls import path, re_path

from games.sockets.consumers import RoomConsumer, UnknownRoute

websocket_urlpatterns: list[Any] = [
    path("ws/games/<str:code>", cast(Any, RoomConsumer.as_asgi())),
    re_path("", cast(Any, UnknownRoute.as_asgi())),
]
