import shutil
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from tests.support.server import ROOT, Server
from tests.support.services import Redis, wait_until


@pytest.mark.skipif(not shutil.which("redis-server"), reason="Redis is not installed")
def test_a_real_beat_and_worker_make_the_challenge_at_midnight_utc(tmp_path):
    redis, log = Redis(), tmp_path / "celery.log"
    # Local midnight must make no difference.
    site = Server(tmp_path, REDIS_URL=redis.url, TZ="Asia/Tokyo")
    with ExitStack() as stack:
        stack.callback(redis.stop)
        redis.start()
        site.run("migrate")
        output = stack.enter_context(log.open("w"))
        worker = "celery -A config.celery worker --pool=solo --loglevel=info"
        for module in (worker, "tests.support.beat_at_midnight"):
            command = [sys.executable, "-m", *module.split()]
            process = subprocess.Popen(
                command, cwd=ROOT, env=site.env, stdout=output, stderr=output
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        wait_until(lambda: log.read_text().count("succeeded") == 2, "both tasks")

    sent = [line for line in log.read_text().splitlines() if "Sending due task" in line]
    assert sorted(line.split()[-1] for line in sent) == ["(daily.prepare)", "(games.tidy)"]
    assert all(line.startswith("2027-03-02 00:00:0") for line in sent)
    stored = site.shell("print(*Challenge.objects.values_list('date', flat=True))")
    assert datetime.now(UTC).date().isoformat() in stored
