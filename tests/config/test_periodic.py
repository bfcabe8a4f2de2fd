import asyncio
import threading
from datetime import timedelta

import pytest

from config import periodic
from config.logs import DiscreetFormatter
from tests.support.together import run_async


@pytest.mark.parametrize("blocks", [True, False])
def test_a_job_that_fails_is_logged_by_name_with_no_secret_and_runs_again(
    monkeypatch, caplog, blocks
):
    secret, runs = "kud" + "zu", threading.Semaphore(0)

    def stumble():
        runs.release()
        raise ValueError(secret)

    async def stumble_on_the_loop():
        stumble()

    async def two_runs():
        jobs = asyncio.create_task(periodic.run(periodic.Where.SERVER))
        for _ in range(2):
            assert await asyncio.to_thread(runs.acquire, timeout=30)
        jobs.cancel()

    job = periodic.Job(stumble if blocks else stumble_on_the_loop, timedelta(milliseconds=50))
    monkeypatch.setattr(periodic, "JOBS", {"count sheep": job})
    run_async(two_runs())
    logged = DiscreetFormatter().format(caplog.records[0])
    assert "'count sheep' failed\nTraceback" in logged
    assert ("in stumble" in logged, secret in logged) == (True, False)


def test_the_health_check_fails_while_the_heartbeat_has_stalled(client, db, monkeypatch, caplog):
    monkeypatch.setattr(periodic, "_running", object())
    monkeypatch.setattr(periodic, "_done_at", dict.fromkeys(periodic.VITAL, float("inf")))
    assert client.get("/healthz").status_code == 200
    periodic._done_at["heartbeat"] = float("-inf")
    assert (client.get("/healthz").status_code, "heartbeat" in caplog.text) == (503, True)
