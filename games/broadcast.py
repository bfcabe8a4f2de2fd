"""Sending to the sockets of a room. Each seat has its own group, and hears only its own view."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.dispatch import Signal

from games import presence
from games.room import Room
from games.view import View, view_for

logger = logging.getLogger(__name__)

Event = dict[str, Any]
SEND_TIMEOUT_SECONDS = 2

# Receivers get `room` and `seat`, and return more frames for a new socket, by type.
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


def send(events: Mapping[str, Event]) -> None:
    """Send each event to its group. A lost one is only logged: clients resync by version."""
    try:
        async_to_sync(_send)(events)
    except Exception as error:
        logger.warning("Could not publish to sockets: %s", type(error).__name__)


async def _send(events: Mapping[str, Event]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
        for group, event in events.items():
            await layer.group_send(group, event)
