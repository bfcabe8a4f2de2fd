import asyncio
from contextlib import suppress
from functools import partial

import pytest
from channels.exceptions import StopConsumer
from channels.utils import await_many_dispatch

from config.layers import RedisLayer
from tests.support.together import run_async


@pytest.mark.parametrize("late_events", [0, 1, 2])
def test_a_channel_goes_with_its_consumer_whatever_arrives_as_it_ends(late_events):
    layer = RedisLayer([{"address": "redis://127.0.0.1:1"}])  # With no group, it never connects.

    async def consumer():
        name = await layer.new_channel()

        async def disconnect(message):
            for _ in range(late_events):
                layer.channels[name].put_nowait(layer.serialize({"type": "room.state"}))
            await asyncio.sleep(0)
            raise StopConsumer

        sources = [partial(asyncio.sleep, 0), partial(layer.receive, name)]
        with suppress(StopConsumer):
            await await_many_dispatch(sources, disconnect)

    async def channels_left():
        await asyncio.wait([asyncio.create_task(consumer())])
        await asyncio.sleep(0)
        return dict(layer.channels)

    assert run_async(channels_left()) == {}
