"""The greedy side of `greedy`, which runs it as a process of its own, against its own server."""

import asyncio
import json
import sys
from collections import Counter
from contextlib import suppress

from websockets.exceptions import WebSocketException

from benchmarks.load.clients import get, open_socket, post, run_clients
from benchmarks.site import allow_many_files

SECONDS = 15
MOVE_EVERY_SECONDS = 2

# The frames and replies that it got.
got: Counter[str] = Counter()


async def _hold_an_inbox(port: int, path: str, cookie: str) -> None:
    with suppress(OSError, WebSocketException):
        socket = await open_socket(f"http://127.0.0.1:{port}", path, cookie, SECONDS)
        got["sockets"] += 1
        try:
            async for text in socket:
                frame = json.loads(text)
                got[frame["error"]["code"] if "error" in frame else frame["type"]] += 1
        finally:
            socket.transport.abort()


async def refused(port: int, count: int) -> None:
    async def reopen() -> None:
        while True:
            await _hold_an_inbox(port, "inbox", "")

    await asyncio.gather(*(reopen() for _ in range(count)))


async def inboxes(port: int, count: int, cookie: str, codes: list[str]) -> None:
    async def move(code: str, after: float) -> None:
        await asyncio.sleep(after)
        guess = {"type": "guess", "word": "crane", "number": 1}
        got[f"move {(await post(port, f'/api/games/{code}/commands', guess, cookie)).status}"] += 1

    await asyncio.gather(
        *(_hold_an_inbox(port, "inbox?html", cookie) for _ in range(count)),
        *(move(code, turn * MOVE_EVERY_SECONDS) for turn, code in enumerate(codes, start=1)),
    )


async def reviews(port: int, count: int, cookie: str, code: str) -> None:
    async def load() -> None:
        reply = await get(port, f"/g/{code}/review", cookie)
        got[f"review {reply.status}"] += 1
        got["KB"] += len(reply.body) // 1000

    while True:  # All at once, and again when all are answered, but at most once a second.
        await asyncio.gather(asyncio.sleep(1), *(load() for _ in range(count)))


async def main(kind: str, details: str) -> None:
    print("begun", flush=True)
    work = asyncio.create_task(globals()[kind](**json.loads(details)))
    if (await asyncio.wait([work], timeout=SECONDS))[0]:
        work.result()
    print(dict(got), flush=True)


if __name__ == "__main__":
    allow_many_files()
    run_clients(main(*sys.argv[1:]))
