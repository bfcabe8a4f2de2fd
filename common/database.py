"""Sparing the database: giving its connections back, and steering a query."""

from collections.abc import Callable
from typing import TypeVar

from django.db import connection
from django.db.models import Expression, F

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


def latest_first(id_field: str = "pk") -> Expression:
    """Asked for the first few by "-pk", PostgreSQL may walk the whole table's index to find them.

    No index has this order, so it finds the player's rows first, and then sorts them.
    """
    return -F(id_field)
