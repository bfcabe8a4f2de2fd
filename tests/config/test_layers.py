import asyncio
import time
from contextlib import suppress
from functools import partial

import pytest
from channels.exceptions import StopConsumer
from channels.utils import await_many_dispatch
from channels_redis.pubsub import RedisPubSubLoopLayer

from config.layers import RedisLayer, SweptInMemoryChannelLayer
from games.ops import outage
from tests.support.services import free_port
from tests.support.together import run_async


@pytest.fixture
def layer():
    """With no Redis behind it, which a channel does not need until it joins a group."""
    return RedisLayer([{"address": f"redis://127.0.0.1:{free_port()}"}])


@pytest.mark.parametrize("late_events", [0, 1, 2])
def test_a_channel_goes_with_its_consumer_whatever_arrives_as_it_ends(layer, late_events):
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
        await asyncio.create_task(consumer())
        await asyncio.sleep(0)
        return dict(layer.channels)

    assert run_async(channels_left()) == {}


@pytest.mark.parametrize("method", ["group_add", "group_discard"])
def test_two_tasks_that_reconnect_together_are_part_of_an_outage(layer, monkeypatch, method):
    async def two_reads_at_once(*arguments):
        stream = asyncio.StreamReader()
        await asyncio.gather(stream.read(1), stream.read(1))

    monkeypatch.setattr(RedisPubSubLoopLayer, method, two_reads_at_once)
    with pytest.raises(Exception, match="reconnecting") as caught:
        run_async(getattr(layer, method)("group", "channel"))
    assert outage.refusal_for(caught.value).code == "unavailable"
    assert outage.refusal_for(caught.value.__cause__).code == "server_error"


def test_a_broadcast_in_memory_costs_no_more_among_many_sockets():
    async def cost_among(sockets):
        layer = SweptInMemoryChannelLayer()
        for number in range(sockets):
            await layer.group_add(f"seat{number}", f"socket{number}")
        start = time.thread_time()
        for _ in range(500):
            await layer.group_send("seat0", {"type": "room.state"})
            await layer.receive("socket0")
        return time.thread_time() - start

    assert run_async(cost_among(5000)) < 20 * run_async(cost_among(1))
