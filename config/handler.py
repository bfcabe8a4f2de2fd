"""Answers each HTTP request on one thread, from the first middleware to the last.

Django's own ASGI handler starts a thread for every request, and passes between it and the event
loop several times. That costs more than most views do.
"""

import asyncio
from collections.abc import Iterator
from contextlib import closing, nullcontext
from contextvars import Context
from time import monotonic
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import FileResponse, HttpResponseBase, JsonResponse
from django.urls import set_script_prefix

from config.thread_pools import pool_for
from games.live import backlog
from games.refusals import Refusal

Message = dict[str, Any]


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope = scope | {"arrived_at": monotonic()}
        threads, game = pool_for(scope["method"], scope["path"])
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        # After the body, nothing else can come. A change is made even if its sender has gone.
        is_a_read = scope["method"] == "GET"
        hung_up = asyncio.ensure_future(receive()) if is_a_read else loop.create_future()

        def respond() -> list[Message]:
            """The messages that are left to send. A stream's go as they are made."""
            if hung_up.done():
                return []
            with body, closing(self._response_to(scope, body)) as response:
                if not response.streaming:
                    return list(self._messages(response))
                for message in self._messages(response):
                    if hung_up.done():
                        break
                    asyncio.run_coroutine_threadsafe(send(message), loop).result()
                return []

        try:
            with backlog.handling(game) if game else nullcontext():
                messages = await loop.run_in_executor(threads, Context().run, respond)
        finally:
            hung_up.cancel()
        for message in messages:
            await send(message)

    def _response_to(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        if request:
            request.META["wordgame.arrived_at"] = scope["arrived_at"]
        response: HttpResponseBase = self.get_response(request) if request else refusal
        return response

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django reads Content-Type before any middleware, and lets a failure to do so escape."""
        try:
            request, response = super().create_request(scope, body_file)
            if request and request.encoding:
                b"\xff".decode(request.encoding, "replace")  # Not every codec is one for text.
        except (LookupError, ValueError):
            return None, JsonResponse({"error": Refusal("bad_request").as_json()}, status=400)
        return request, response

    def _messages(self, response: Any) -> Iterator[Message]:
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        fields = (*response.items(), *cookies)
        headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in fields]
        yield {"type": "http.response.start", "status": response.status_code, "headers": headers}
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        for part in response if response.streaming else ():
            yield {"type": "http.response.body", "body": part, "more_body": True}
        yield {
            "type": "http.response.body",
            "body": b"" if response.streaming else response.content,
        }
