"""Bounds on every wait for PostgreSQL.

PostgreSQL enforces the limits on locks and statements. It cannot report a connection that has gone
silent, and nor can TCP while the other end acknowledges, so the client keeps its own time too.
"""

import time
from typing import Any, ClassVar

import psycopg
from django.db import connection
from django.dispatch import Signal
from psycopg.pq import TransactionStatus

Limits = dict[str, int]

# In milliseconds. Whoever waits for a row outlasts a frozen server that holds it.
USUAL = {
    "idle_in_transaction_session_timeout": 2000,
    "lock_timeout": 3000,
    "statement_timeout": 5000,
}
LONG_QUERIES = USUAL | {"statement_timeout": 300_000}
LONG_WORK = LONG_QUERIES | {"idle_in_transaction_session_timeout": 30_000, "lock_timeout": 35_000}
CHECK_SECONDS = 2

went_silent = Signal()


class Connection(psycopg.Connection):
    # None in a command such as `migrate` or `backup`, which takes as long as it needs.
    usual_limits: ClassVar[Limits | None] = None
    limits: Limits | None = None
    answer_seconds: float | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.opened_at = time.monotonic()

    def wait(self, gen: Any, *args: Any, timeout: float | None = None, **kwargs: Any) -> Any:
        """psycopg awaits every answer here: to a query, a fetch, a commit or a rollback."""
        seconds = self.answer_seconds if timeout is None else timeout
        try:
            return super().wait(gen, *args, timeout=seconds, **kwargs)  # type: ignore[misc]
        except psycopg.OperationalError as error:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.close()
            went_silent.send(self)
            raise psycopg.OperationalError("PostgreSQL did not answer in time") from error

    def check(self) -> None:
        """Raises unless it answers promptly. It is left with the usual limits."""
        before, self.answer_seconds = self.answer_seconds, CHECK_SECONDS
        if self.usual_limits and self.limits != self.usual_limits:
            self.limit(self.usual_limits)
        else:
            self.execute("")
            self.answer_seconds = before

    def limit(self, limits: Limits) -> None:
        """Any that DATABASE_URL sets, in its `options`, stays as it is."""
        rows = self.execute("SELECT name, setting FROM pg_settings WHERE source = 'client'")
        own: dict[str, str] = dict(rows.fetchall())
        self.execute(";".join(f"SET {name} = {limits[name]}" for name in limits.keys() - own))
        longest = int((limits | own)["statement_timeout"])
        self.limits, self.answer_seconds = limits, longest / 1000 + 1 if longest else None


def limit_waits(**kwargs: Any) -> None:
    """For a server or a worker. Each connection is limited as it next leaves the pool."""
    Connection.usual_limits = USUAL


def allow(limits: Limits) -> None:
    """Until this request or job is done, and its connection goes back to the pool."""
    if Connection.usual_limits and connection.vendor == "postgresql":
        connection.ensure_connection()
        if isinstance(connection.connection, Connection):
            connection.connection.limit(limits)
