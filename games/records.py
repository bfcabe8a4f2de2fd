"""A player's results, each read in a fixed number of queries however many games there are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import Collect, exporting, summarising
from games.models import Game, Guess, Mode, Seat
from games.rules import Status
from solver.clues import Move
from solver.rulesets import COUNTS, RULE_SETS

EXPORTED_AT_ONCE = 100

_SAME_SEAT_WON = Q(game__winner=F("index"))


def _results(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(game__mode=Mode.ONLINE, game__status=Status.FINISHED)


def opponents_seats(player: Player) -> QuerySet[Seat]:
    """The other seat of each online game that the player finished, the latest first."""
    seats = Seat.objects.filter(game__in=_results(player).values("game")).exclude(player=player)
    return seats.select_related("game", "player__user").order_by("-game__ended_at", "-pk")


@receiver(summarising)
def totals(player: Player, **kwargs: Any) -> dict[str, int]:
    counts = _results(player).aggregate(played=Count("pk"), wins=Count("pk", filter=_SAME_SEAT_WON))
    return counts | {"losses": counts["played"] - counts["wins"]}


def score_counts(player: Player) -> dict[int, int]:
    # Colour clues take far fewer guesses, so their scores would not compare.
    scored = (
        _results(player)
        .filter(game__rules=COUNTS.name)
        .exclude(score=None)
        .values_list("score")
        .annotate(Count("pk"))
    )
    return {score: count for score, count in scored if score}


@dataclass(frozen=True)
class Rivalry:
    username: str | None
    guest_name: str | None
    wins: int
    losses: int


def rivalries(player: Player) -> list[Rivalry]:
    rows = (
        opponents_seats(player)
        .values_list("player", "player__user__username", "player__guest_name")
        .annotate(played=Count("pk"), lost=Count("pk", filter=_SAME_SEAT_WON))
        .order_by("-played", "player")
    )
    return [Rivalry(user, guest, played - lost, lost) for _, user, guest, played, lost in rows]


@receiver(exporting)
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
        own = seat.player_id == player.pk and game.mode != Mode.LOCAL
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
