"""A throwaway site for benchmarks that need a database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def throwaway_site() -> Iterator[None]:
    """Sets Django up on SQLite in a temporary folder, whatever the environment points at."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(WORDGAME_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        yield
