"""A player's games, as the data download gives them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Prefetch

from accounts.models import Player
from accounts.signals import Collect
from games.models import Game, Guess, Seat
from solver.clues import Move
from solver.rulesets import RULE_SETS

EXPORTED_AT_ONCE = 100


def export_games(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    return {"games": collect(_exported_games(player))}


def _exported_games(player: Player) -> Iterator[dict[str, Any]]:
    seats = Seat.objects.select_related("player__user").order_by("index")
    games = Game.objects.filter(seats__player=player).prefetch_related(Prefetch("seats", seats))
    last = 0
    while batch := list(games.filter(pk__gt=last).order_by("pk")[:EXPORTED_AT_ONCE]):
        # As tuples: there are ten times as many guesses as other rows, and models are slow to make.
        moves: dict[int, list[Move]] = defaultdict(list)
        guesses = Guess.objects.filter(seat__game__in=batch).order_by("number")
        for seat_id, word, clue in guesses.values_list("seat", "word", "clue"):
            moves[seat_id].append(Move(word, clue))
        yield from (_export(game, player, moves) for game in batch)
        last = batch[-1].pk


def _export(game: Game, player: Player, moves: Mapping[int, list[Move]]) -> dict[str, Any]:
    seats = list(game.seats.all())
    revealed = game.ended_at is not None and game.turn_started_at is not None

    def secret(seat: Seat) -> str | None:
        own = seat.player_id == player.pk and not game.traits.shared_device
        return seat.secret or None if own or revealed else None

    return {
        "code": game.code,
        "mode": game.mode,
        "rules": game.rules,
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "end_reason": game.end_reason or None,
        "seats": [
            {
                "you": seat.player_id == player.pk,
                "name": seat.player.name if seat.player else None,
                "won": game.winner == seat.index,
                "score": seat.score,
                "secret": secret(seat),
                "guesses": [
                    {"word": word, "clue": RULE_SETS[game.rules].show(clue)}
                    for word, clue in moves[seat.pk]
                ],
            }
            for seat in seats
        ],
    }
