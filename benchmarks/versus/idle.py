"""The server's CPU time for a minute of a game's page on which nothing happens.

Each server holds a thousand at once, and all that its process does is charged to them.
"""

import asyncio
import json
import random
from typing import Any

from benchmarks.load.pages import Page, open_pages, tally
from benchmarks.site import cpu_seconds
from benchmarks.versus.servers import report

PAGES = 1000
ROUNDS, ROUND_SECONDS = 3, 60
SETTLE_SECONDS = 10
# Run in each server's own checkout.
SEED = f"""
import json
from django.utils import timezone
from benchmarks.load.fixtures import tables
seats = [(table.code, cookie) for table in tables({PAGES // 2}) for cookie in table.cookies]
Game.objects.update(status="playing", turn_started_at=timezone.now())
Seat.objects.update(secret="xylyl", arrived_at=timezone.now())
print(json.dumps(seats))
"""


async def _compare(servers: list[Any], pages: list[Page]) -> None:
    await open_pages(pages)
    await asyncio.sleep(SETTLE_SECONDS)
    tally.clear()
    rounds = []
    for _ in range(ROUNDS):
        before = [cpu_seconds(server) for server in servers]
        await asyncio.sleep(ROUND_SECONDS)
        spent = [cpu_seconds(server) - was for server, was in zip(servers, before, strict=True)]
        rounds.append([1000 * seconds / PAGES * 60 / ROUND_SECONDS for seconds in spent])
    report("A minute of an idle page", rounds)
    print(f"The pages of both servers: {dict(+tally)}")
    for page in pages:
        page.close()


def run(servers: list[Any]) -> None:
    random.seed(1)
    pages = [
        Page(server, code, cookie)
        for server in servers
        for code, cookie in json.loads(server.shell(SEED))
    ]
    asyncio.run(_compare(servers, pages))
