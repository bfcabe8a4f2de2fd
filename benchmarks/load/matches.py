"""A table with a page open for each player."""

import asyncio
import time
from typing import Any, Self

from benchmarks.load.fixtures import Table
from benchmarks.load.pages import Page, open_pages

GIVE_UP_SECONDS = 300


class Match:
    def __init__(self, server: Any, table: Table) -> None:
        self.table, self.moves = table, 0
        self.pages = [Page(server, table.code, cookie) for cookie in table.cookies]

    @property
    def is_done(self) -> bool:
        return self.moves == len(self.table.commands)

    async def open(self) -> Self:
        await open_pages(self.pages)
        return self

    def close(self) -> None:
        for page in self.pages:
            page.close()

    async def move(self) -> float:
        """Milliseconds from sending the next guess until the opponent has it, or the game's end."""
        mover, opponent = self.pages[self.moves % 2], self.pages[1 - self.moves % 2]
        command = self.table.commands[self.moves]
        self.moves += 1

        def has_arrived() -> bool:
            view = opponent.view
            return len(view["opponent"]["guesses"]) == command["number"] or bool(view["result"])

        start = time.perf_counter()
        sending = asyncio.create_task(mover.send(command))
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await opponent.until(has_arrived)
            milliseconds = 1000 * (time.perf_counter() - start)
            await sending
        return milliseconds
