"""Noting which races have changed, so that many changes can be sent as one."""

from django.db import transaction

# Any thread adds to it, and the event loop drains it.
_changed: set[str] = set()


def group_of(code: str) -> str:
    return f"race.{code}"


def nudge(code: str) -> None:
    transaction.on_commit(lambda: _changed.add(code), robust=True)


def take_changed() -> set[str]:
    return {_changed.pop() for _ in range(len(_changed))}
