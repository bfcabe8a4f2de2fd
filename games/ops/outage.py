"""Games go on while Redis is down. While the database is, players are told to try again."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

import psycopg
from django.db import InterfaceError, InternalError, OperationalError
from limits.errors import StorageError
from psycopg.errors import IdleInTransactionSessionTimeout, ReadOnlySqlTransaction
from psycopg_pool import PoolTimeout
from redis import RedisError

from games.ops import metrics
from games.refusals import Refusal

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

REST_SECONDS = 1
_DATABASE_ERRORS = (
    InterfaceError,
    OperationalError,
    psycopg.OperationalError,
    IdleInTransactionSessionTimeout,
    ReadOnlySqlTransaction,
)

_rest_until = 0.0
_no_connection_at = 0.0


def service_behind(error: BaseException | None) -> str | None:
    """Which service's absence this error shows, if it shows one."""
    if isinstance(error.__cause__ if isinstance(error, InternalError) else error, _DATABASE_ERRORS):
        return "database"
    return "redis" if isinstance(error, RedisError | StorageError) else None


def record(error: BaseException | None) -> bool:
    """Count the error if it shows an outage, and say whether it does."""
    global _no_connection_at
    if error is None or not (service := service_behind(error)):
        return False
    if isinstance(error.__cause__, PoolTimeout):
        _no_connection_at = time.monotonic()
    metrics.outages.labels(service).inc()
    return True


def refusal_for(error: BaseException | None) -> Refusal:
    """What a player is told of an error that nothing expected."""
    return Refusal("unavailable" if record(error) else "server_error")


def database_was_missed_since(moment: float) -> bool:
    """Whether a request has waited for a connection in vain."""
    return moment < _no_connection_at


def redis_has_failed_since(moment: float) -> bool:
    return moment < _rest_until


def redis_is_resting() -> bool:
    """Whether it failed a moment ago. Each call to a host that has gone would cost a timeout."""
    return redis_has_failed_since(time.monotonic())


@contextmanager
def tolerated() -> Iterator[None]:
    """Give up on the block if Redis fails in it."""
    global _rest_until
    try:
        yield
    except Exception as error:
        if service_behind(error) != "redis" and not isinstance(error, TimeoutError):
            raise
        metrics.outages.labels("redis").inc()
        if not redis_is_resting():
            logger.warning("Redis did not answer (%s). Games go on.", type(error).__name__)
        _rest_until = time.monotonic() + REST_SECONDS


def try_redis(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Make a call that needs Redis. The result is None if Redis fails, or has just failed."""
    if not redis_is_resting():
        with tolerated():
            return call(*args, **kwargs)
    return None
