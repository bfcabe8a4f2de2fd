"""The `wordgame` command with one more websocket route: the least that a move could cost."""

import json
import os
from collections import defaultdict
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.db import transaction
from django.urls import path
from django.utils import timezone

from config.cli import main

# Without Redis there is no channel layer.
_rooms: dict[str, list["BareConsumer"]] = defaultdict(list)


class BareConsumer(AsyncWebsocketConsumer):
    """Locks a row, inserts, updates and sends to two sockets. It checks nothing."""

    async def connect(self) -> None:
        self.seat = self.scope["url_route"]["kwargs"]
        if self.channel_layer:
            await self.channel_layer.group_add(self.seat["code"], self.channel_name)
        else:
            _rooms[self.seat["code"]].append(self)
        await self.accept()
        await self.send(json.dumps({"type": "state", "view": {"version": 1}}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        version = await database_sync_to_async(self._store)()
        text = json.dumps({"type": "state", "view": {"version": version}})
        if self.channel_layer:
            await self.channel_layer.group_send(self.seat["code"], {"type": "moved", "text": text})
        for socket in _rooms[self.seat["code"]]:
            await socket.send(text)

    def _store(self) -> int:
        from games.models import Game, Guess

        with transaction.atomic():
            game = Game.objects.select_for_update().get(code=self.seat["code"])
            game.version += 1
            Guess.objects.create(
                seat_id=self.seat["seat_id"],
                number=game.version,
                word=str(game.version),
                clue=0,
                made_at=timezone.now(),
            )
            game.save(update_fields=["version"])
        return game.version

    async def moved(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from config.static_files import prepare_static_files

    prepare_static_files()  # The application looks for them as it is imported.
    from config import asgi

    consumer: Any = BareConsumer.as_asgi()
    routes: list[Any] = [path("ws/bare/<str:code>/<int:seat_id>", consumer)]
    site, bare = asgi.application, URLRouter(routes)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await (bare if scope["path"].startswith("/ws/bare/") else site)(scope, receive, send)

    asgi.application = application
    main()
