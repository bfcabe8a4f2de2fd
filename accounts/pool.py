from collections.abc import Callable
from typing import TypeVar

from django.db import connection

T = TypeVar("T")


def release_connection() -> None:
    """Hand PostgreSQL's back before a long wait, or moves would queue for the pool behind it.

    SQLite's is kept: it cannot go stale, and is slow to open.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


def run_and_release(work: Callable[[], T]) -> T:
    """For a thread that outlives its work, and so has no end of a request to do this for it."""
    try:
        return work()
    finally:
        release_connection()
