"""Throwaway PostgreSQL and Redis servers on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import redis

# Below the ports of outgoing connections, one of which could take a stopped server's place, and in
# a block for each test process, so that two never choose the same one.
_block = 20_000 + os.getpid() % 60 * 200
_ports = itertools.cycle(range(_block, _block + 200))


def free_port():
    while True:
        port = next(_ports)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_program(name):
    # Debian keeps the server's programs off PATH.
    return shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )


def missing():
    """Why the services cannot be started here, or nothing."""
    if not postgres_program("initdb"):
        return "PostgreSQL is not installed (on Debian: apt-get install postgresql)"
    if not shutil.which("redis-server"):
        return "Redis is not installed (on Debian: apt-get install redis-server)"
    return ""


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += ["--databases", "500"]  # One for each server that a test starts.
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    remove = stop

    def subscriptions(self):
        with redis.Redis(port=self.port, host="127.0.0.1") as client:
            return sum(count for _, count in client.pubsub_numsub("wordgame0__group__servers"))


class Postgres:
    def __init__(self, options=("-c", "fsync=off")):
        self.options = " ".join(options)
        self.port = free_port()
        self.url = f"postgres://wordgame@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.mkdtemp(prefix="wordgame-postgres-")
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "wordgame", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -N 200 {self.options}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", f"{self.folder}/log")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-m", mode, check=False)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _run(self, program, *arguments, check=True):
        command = [postgres_program(program), "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, capture_output=True)
