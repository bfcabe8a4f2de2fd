from django.db import connection


def release_connection() -> None:
    """Hand PostgreSQL's back before a long wait, or moves would queue for the pool behind it.

    SQLite's is kept: it cannot go stale, and is slow to open.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
