"""Celery's worker, as docker-compose.yml starts it, beside a test's server."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

from tests.support.services import wait_until

COMMAND = "celery -A config.celery worker --concurrency 1 --without-gossip --without-mingle -l info"


class Worker:
    def __init__(self, server, clocked=False):
        """A `clocked` one keeps the server's time."""
        self.command = [sys.executable, "-m", *COMMAND.split()]
        if clocked:
            start = f"from config.celery import app; app.worker_main({COMMAND.split()[3:]})"
            self.command = server.command("shell", "--no-imports", "-c", start)
        self.server, self.log_file = server, server.folder / "worker.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *details):
        self.kill()

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        with self.log_file.open("a") as log:
            started = self.log.count("ready.")
            self.process = subprocess.Popen(
                self.command,
                cwd=self.server.working_folder,
                env=self.server.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_until(lambda: self.log.count("ready.") > started, "the worker")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
