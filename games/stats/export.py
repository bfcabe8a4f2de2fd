"""A player's games, as the data download gives them."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from accounts.models import Player
from accounts.signals import Collect
from games.models import Game
from games.room.access import seat_held_by
from games.room.state import Room
from games.rules import secret_shown
from games.stats.records import result_for

EXPORTED_AT_ONCE = 100


def export_games(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    return {"games": collect(_exported_games(player))}


def _exported_games(player: Player) -> Iterator[dict[str, Any]]:
    games, last = Game.objects.filter(seats__player=player).order_by("pk"), 0
    while batch := list(games.filter(pk__gt=last)[:EXPORTED_AT_ONCE]):
        yield from (_export(room, player) for room in Room.load_many(batch))
        last = batch[-1].pk


def _export(room: Room, player: Player) -> dict[str, Any]:
    # As it is stored, so that the secrets agree with the status beside them.
    game, duel, own_seat = room.game, room.stored, seat_held_by(room, player.pk)
    return {
        "code": game.code,
        "mode": game.mode,
        "rules": game.rules,
        "level": game.level,
        "par": game.par,
        "hard": game.hard,
        "equal_turns": game.equal_turns,
        "secrets": game.secrets,
        "clock": game.time_control and asdict(game.time_control),
        "days": game.days,
        "rated": game.rated,
        "strangers": game.strangers,
        "quick_match": game.is_quick_match,
        "assisted": game.is_assisted,
        "branch_of": game.branch_of or None,
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "end_reason": game.end_reason or None,
        "seats": [
            {
                "you": seat.index == own_seat,
                "name": room.names[seat.index],
                "won": game.winner == seat.index,
                "result": result_for(duel, seat.index),
                "called_off": seat.called_off or None,
                "score": seat.score,
                "ms_left": game.time_left and game.time_left[seat.index],
                "skill": seat.skill,
                "secret": secret_shown(
                    duel, seat.index, own_seat, shared_device=room.traits.shared_device
                ),
                "guesses": [
                    {"word": word, "clue": duel.rules.show(clue)} for word, clue in side.moves
                ],
            }
            for seat, side in zip(room.seats, duel.sides, strict=True)
        ],
    }
