"""Sending to the sockets of a room. Each seat has its own group, and hears only its own view."""

import asyncio
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.dispatch import Signal

from games import outage, presence
from games.room import Room
from games.view import View, view_for

Event = dict[str, Any]
Outbox = list[tuple[str, Event]]
SEND_TIMEOUT_SECONDS = 10

# Where a socket's worker thread leaves its events, for the event loop to deliver.
outbox: ContextVar[Outbox | None] = ContextVar("outbox", default=None)

# Receivers get `room` and `seat`, and return more frames for a new socket, by type. They also get
# `followed`, the feeds that the client gave a cursor for, whose frames are sent already.
greeting = Signal()


def seat_group(code: str, seat: int) -> str:
    return f"seat.{code}.{seat}"


def encode(frame: Mapping[str, object]) -> str:
    return msgspec.json.encode(frame).decode()


def frame_event(frame: Mapping[str, object]) -> Event:
    """An event that sockets pass on as it is."""
    return {"type": "room.frame", "text": encode(frame)}


def answer_for(room: Room, seat: int) -> View:
    return room.views.get(seat) or view_for(room, seat)


def publish(room: Room) -> None:
    """Call after the commit."""
    game = room.game
    presence.remember_version(game.code, game.version)
    shown = {row.index: room.seat_shown_to(row.index) for row in room.seats if row.player_id}
    room.views = {seat: view_for(room, seat) for seat in shown.values()}
    send(
        {
            seat_group(game.code, holder): {
                "type": "room.state",
                "version": game.version,
                "playing": room.duel.turn is not None,
                "text": encode({"type": "state", "view": room.views[seat]}),
            }
            for holder, seat in shown.items()
        }
    )


def catch_up(room: Room) -> None:
    """Make good a broadcast that was lost: a process died after its commit, or Redis was away."""
    cached = room.attendance.version
    if cached is None:
        presence.recall_version(room.game.code, room.game.version)
    elif cached < room.game.version:
        publish(room)


def send(events: Mapping[str, Event]) -> None:
    """Send each event to its group. One may be lost: clients resync by version."""
    if (pending := outbox.get()) is not None:
        pending.extend(events.items())
    else:
        async_to_sync(deliver)(list(events.items()))


async def deliver(events: Outbox) -> None:
    if not events or outage.redis_is_resting():
        return
    layer = get_channel_layer()
    assert layer is not None
    with outage.tolerated():
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            for group, event in events:
                await layer.group_send(group, event)
