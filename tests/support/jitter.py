"""Random pauses in a test server, which show up a test that relies on what usually comes first."""

import asyncio
import os
import random

from channels.routing import ProtocolTypeRouter

VARIABLE = "TEST_JITTER_MS"


def install():
    """Pause after each message in or out, so that connections overtake one another."""
    longest = int(os.environ.get(VARIABLE, 0)) / 1000
    if not longest:
        return
    route = ProtocolTypeRouter.__call__

    def then_pause(step):
        async def paused(*message):
            result = await step(*message)
            await asyncio.sleep(random.choice((0, random.uniform(0, longest))))
            return result

        return paused

    async def jittered(self, scope, receive, send):
        if not scope["path"].startswith("/static/"):
            receive, send = then_pause(receive), then_pause(send)
        await route(self, scope, receive, send)

    ProtocolTypeRouter.__call__ = jittered
