"""How the apps above take part in a player's life, without this one importing them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from django.dispatch import Signal

# The games of `player_ids` are about to be merged or deleted. It is sent before that transaction
# takes any lock, so that an app can store what it has only been working out from them.
history_changing = Signal()
# `guest` is about to be deleted, and what it holds should move to `player`. In a transaction.
# This and the next are each sent twice, so a repeat must do no harm.
guest_merging = Signal()
# `player` is about to be deleted. In a transaction.
player_leaving = Signal()
# An admin has made the account of `player` by hand. In a transaction.
account_added = Signal()
# `player` has a new name. In a transaction that holds the lock on their row.
player_renamed = Signal()
# Sockets of `player` must close: those of the browser `only`, or else all but the browser `keep`.
access_revoked = Signal()
# `viewer`, who may be None, asks for the public profile of `player`. Receivers may raise Http404.
profile_requested = Signal()
# Receivers return a dict of facts about `player`, for /api/me and for the data download.
summary_requested = Signal()
export_requested = Signal()
# A receiver of `export_requested` passes rows that may be many through its argument `collect`.
# By default that makes a list. The download's leaves them to be read as they are sent.
Collect = Callable[[Iterator[Any]], Iterable[Any]]


def gather(signal: Signal, **arguments: Any) -> dict[str, Any]:
    """Send a signal whose receivers each return a dict, and merge them."""
    answers: list[tuple[Any, Any]] = signal.send(None, **arguments)
    return combine(*(answer for _receiver, answer in answers))


def combine(*parts: Mapping[str, Any]) -> dict[str, Any]:
    """Merge dicts from different apps. A name in two of them is a bug, which would hide a field."""
    whole: dict[str, Any] = {}
    for part in parts:
        if taken := whole.keys() & part.keys():
            raise ValueError(f"More than one app gives the field {', '.join(sorted(taken))}.")
        whole.update(part)
    return whole
