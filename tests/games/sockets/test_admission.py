"""Letting in a crowd of sockets, as after a restart."""

import asyncio

import pytest

from games.models import Game
from games.sockets import admission, timekeeper
from tests.support.clocks import keep_time, timed_match
from tests.support.together import run_async


def test_sockets_enter_a_few_at_a_time_in_order(monkeypatch):
    monkeypatch.setattr(admission, "_places", asyncio.Semaphore(admission.AT_ONCE))
    monkeypatch.setattr(admission, "CROWDED_SECONDS", 0)
    entered, may_finish = [], asyncio.Event()

    async def enter(name):
        async with admission.turn():
            entered.append(name)
            await may_finish.wait()

    async def crowd():
        tasks = [asyncio.create_task(enter(name)) for name in "abcdef"]
        await asyncio.sleep(0.01)
        tasks[3].cancel()
        assert (entered, admission.is_crowded()) == (list("abc"), True)
        may_finish.set()
        await asyncio.wait(tasks)

    run_async(crowd())
    assert (entered, admission.is_crowded()) == (list("abcef"), False)


@pytest.mark.parametrize(("is_crowded", "seconds_spent"), [(False, 6), (True, 0)])
def test_no_clock_runs_while_any_server_has_a_queue(clock, ada, ben, is_crowded, seconds_spent):
    match = timed_match(ada, ben)
    keep_time(clock, 1)
    before = match.first.view(match.code)["clock"]["you"]
    for _ in range(6):
        clock.jump(seconds=1)
        timekeeper._beat(is_crowded=is_crowded)
        timekeeper._beat(is_crowded=False)  # Another server, which has no queue.
    assert before - match.first.view(match.code)["clock"]["you"] == 1000 * seconds_spent
    assert Game.objects.get().ended_at is None
