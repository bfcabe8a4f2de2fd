import asyncio

import pytest

from games.ops import outage


def two_reads_at_once():
    async def clash():
        stream = asyncio.StreamReader()
        await asyncio.gather(stream.read(1), stream.read(1))

    with pytest.raises(RuntimeError) as caught:
        asyncio.run(clash())
    return caught.value


def test_two_tasks_that_reconnect_to_redis_together_are_part_of_its_outage(monkeypatch):
    monkeypatch.setattr(outage, "_rest_until", 0.0)
    assert outage.refusal_for(two_reads_at_once()).code == "unavailable"
    with outage.tolerated():
        raise two_reads_at_once()
    assert outage.redis_is_resting()


def test_any_other_error_is_not():
    assert outage.refusal_for(RuntimeError("no")).code == "server_error"
    with pytest.raises(RuntimeError), outage.tolerated():
        raise RuntimeError("no")
