"""A throwaway site for benchmarks that need a database or a server."""

import ctypes
import os
import resource
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.support.server import Server
from tests.support.services import Postgres, Redis

STORAGE = ("DATABASE_URL", "REDIS_URL")


def start_services(stack: ExitStack) -> dict[str, str]:
    """A new PostgreSQL and Redis, as the settings that name them."""
    urls = {}
    for name, service in zip(STORAGE, (Postgres(options=()), Redis()), strict=True):
        stack.callback(service.remove)
        service.start()
        urls[name] = service.url
    return urls


@contextmanager
def throwaway_site(*, services: bool = False) -> Iterator[None]:
    """Sets Django up on storage of its own, whatever the environment points at."""
    with ExitStack() as stack:
        for name in [name for name in os.environ if name.startswith(("WORDGAME_", *STORAGE))]:
            del os.environ[name]
        if services:
            os.environ.update(start_services(stack))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(WORDGAME_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        warnings.filterwarnings("ignore", "No directory at")  # Only a server needs static files.
        django.setup()
        stack.callback(getattr(connection, "close_pool", connection.close))
        call_command("migrate", verbosity=0)
        yield


@contextmanager
def serving(module: str = "config.cli", **variables: str) -> Iterator[Any]:
    """A real server on the throwaway site. It must log nothing but its address at each start."""
    with new_server(module, **variables) as server:
        try:
            yield server
        finally:
            assert not complaints(server), complaints(server)


def new_server(module: str = "config.cli", **variables: str) -> Any:
    storage = {name: os.environ[name] for name in STORAGE if name in os.environ}
    return Server(settings.DATA_DIR, module, **storage, **variables)


def complaints(server: Any) -> str:
    """The start of what it has logged, apart from its address."""
    return "".join(line for line in server.log.splitlines(True) if server.url not in line)[:5000]


def every_server(stack: ExitStack) -> list[Any]:
    """Two if there is a Redis, and otherwise one."""
    servers = [stack.enter_context(serving())]
    if settings.REDIS_URL:
        servers.append(stack.enter_context(named_server("second")))
    return servers


def named_server(name: str) -> Any:
    """One of several on the throwaway site's services. PostgreSQL knows it by this name."""
    (folder := settings.DATA_DIR / name).mkdir()
    shared = {variable: os.environ[variable] for variable in STORAGE}
    shared |= {"WORDGAME_SECRET_KEY": settings.SECRET_KEY, "PGAPPNAME": name}
    return Server(folder, "config.cli", **shared)


def judge(bars: dict[str, bool]) -> None:
    """Exits with a failure that names each bar that was missed."""
    if missed := [bar for bar, is_met in bars.items() if not is_met]:
        sys.exit(f"Missed: {'; '.join(missed)}.")
    print("Every bar was met.")


def allow_many_files() -> None:
    """Each simulated player's socket is one."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))


def cpu_seconds(server: Any) -> float:
    """From the process's own clock. /proc counts in steps of 10 ms, which is too coarse."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)
