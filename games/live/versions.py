"""Each room's latest version, kept in the cache so that a ping needs no query."""

from collections.abc import Iterable
from datetime import timedelta

from games.live import cache

# If a version could not be written, pings report the old one for no longer than this.
LIFETIME = timedelta(minutes=5)


def key(code: str) -> str:
    return f"version:{code}"


def recall(code: str, version: int) -> None:
    """For one that was read without the lock, and so must not replace a newer."""
    cache.write_if_absent(key(code), version, LIFETIME)


def forget(codes: Iterable[str]) -> None:
    cache.delete([key(code) for code in codes])
