"""The commands that a room takes, and how they are read. Any app may register more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.utils.translation import ngettext

from games.ops import metrics, throttle
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changes import Reply
from games.room.view import OFFERS, Offered


class Command(msgspec.Struct, frozen=True):
    """A command with no fields of its own, and the base of those that have some."""


class Envelope(msgspec.Struct):
    type: str
    # A client's own number for the command, echoed in the socket's answer as `reply_to`.
    id: int | None = None
    # Sent with a ping by a tab that is in the background.
    hidden: bool = False


C = TypeVar("C", bound=Command)
S = TypeVar("S", bound=msgspec.Struct)


@dataclass(frozen=True)
class Kind:
    shape: type[Command]
    handler: Callable[[Caller, Any], Reply]
    # The command leaves the view as it is and sends frames of its own, which answer a socket.
    answered_by_push: bool


_kinds: dict[str, Kind] = {}


def command(
    name: str, shape: type[C], offered: Offered, *, answered_by_push: bool = False
) -> Callable[[Callable[[Caller, C], Reply]], Callable[[Caller, C], Reply]]:
    """Register a handler. `offered` says when the command is listed in a seat's `can`."""

    def register(handler: Callable[[Caller, C], Reply]) -> Callable[[Caller, C], Reply]:
        _kinds[name] = Kind(shape, handler, answered_by_push)
        OFFERS[name] = offered
        return handler

    return register


def is_answered_by_push(name: str) -> bool:
    return _kinds[name].answered_by_push


def require_small(size: int, most: int = 0) -> None:
    if size > (most := most or settings.MAX_MESSAGE_BYTES):
        message = ngettext(
            "A message may be %(count)s byte at most.",
            "A message may be %(count)s bytes at most.",
            most,
        )
        raise Refusal("too_large", message % {"count": most})


def decode(raw: bytes, shape: type[S], most: int = 0) -> S:
    require_small(len(raw), most)
    try:
        return msgspec.json.decode(raw, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", f"{str(error)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("bad_request", "Send one JSON object, in UTF-8.") from None


def read_form(fields: dict[str, Any], shape: type[S]) -> S:
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", f"{str(error)[:200]}.") from None


def dispatch(caller: Caller, name: str, raw: bytes) -> Reply:
    if name not in _kinds:
        raise Refusal("bad_request", f"Unknown command. Use one of: {', '.join(_kinds)}.")
    kind = _kinds[name]
    if caller.traits.hints:  # Only here does the server think, and no clock runs.
        throttle.require_processor_time()
    with metrics.commands.labels(name).time():
        return kind.handler(caller, decode(raw, kind.shape))
