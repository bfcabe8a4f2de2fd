"""The queries of a move. Building them through the ORM each time would cost more than the rest."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import DurationField, QuerySet, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from accounts.prepared import prepared
from games.models import Game, Seat
from games.refusals import Refusal
from solver.clues import Move

# A game, its seats with their `player_name`, and each seat's moves.
Rows = tuple[Game, list[Seat], list[list[Move]]]

_LOCK = "SELECT 1 FROM games_game WHERE code = %s FOR UPDATE"
_MOVES = """
    SELECT {join}(number || ':' || word || ':' || clue, ' ')
    FROM games_guess WHERE seat_id = games_seat.id
"""
_HELD_SEAT = """
    SELECT seat.id, seat."index", game.code, game.mode,
        seat.arrived_at IS NULL AND game.status = 'playing'
            AND (game.expires_at IS NULL OR game.expires_at > %s)
    FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    WHERE game.code = %s AND seat.player_id = %s
"""
_PROGRESS = """
    SELECT code, version, status, (SELECT COUNT(arrived_at) FROM games_seat WHERE game_id = game.id)
    FROM games_game game WHERE code {among}
"""
_TO_ADAPT = (datetime, timedelta, list)
_JOIN_TEXT = {"postgresql": "string_agg", "sqlite": "group_concat"}
_ARRIVAL = "UPDATE games_seat SET arrived_at = %s WHERE id = %s AND arrived_at IS NULL"
_NEW_GUESS = """
    INSERT INTO games_guess (seat_id, number, word, clue, made_at) VALUES (%s, %s, %s, %s, %s)
"""


@dataclass(frozen=True)
class HeldSeat:
    """As much of a player's seat as it takes to let them send a command."""

    id: int
    index: int
    code: str
    mode: str
    # The game is being played, and they have not been seen in it yet.
    is_arriving: bool


def read(code: str, *, lock: bool) -> Rows:
    """One game's rows, as of one moment."""
    if lock and connection.features.has_select_for_update:
        # A statement of its own, because one that waited for the lock would read old guesses.
        run(_LOCK, [code])
    seats = _seats_with_game(code)
    if not seats:
        raise Refusal("not_found")
    for seat in seats:
        seat.game = seats[0].game
    return seats[0].game, seats, [_moves(seat) for seat in seats]


def read_many(games: Sequence[Game]) -> list[Rows]:
    """The rows of games that are already read, in one query. A deleted game is left out."""
    if not games:
        return []
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in _seats_of(*(game.pk for game in games)):
        seats[seat.game_id].append(seat)
    return [
        (game, both, [_moves(seat) for seat in both]) for game in games if (both := seats[game.pk])
    ]


def _seats() -> QuerySet[Seat]:
    moves = _MOVES.format(join=_JOIN_TEXT[connection.vendor])
    known_as = NullIf("known_as", Value(""), output_field=TextField())
    names = known_as, "player__user__username", "player__guest_name"
    return Seat.objects.order_by("index").annotate(
        moves_text=RawSQL(moves, [], TextField()),
        player_name=Coalesce(*names, output_field=TextField()),
    )


_seats_with_game = prepared(lambda code: _seats().filter(game__code=code).select_related("game"))
_seats_of = prepared(
    lambda *ids: _seats().filter(game__in=RawSQL(", ".join(["%s"] * len(ids)), ids))
)


def _moves(seat: Seat) -> list[Move]:
    text = vars(seat)["moves_text"] or ""
    rows = sorted((row.split(":") for row in text.split()), key=lambda row: int(row[0]))
    return [Move(word, int(clue)) for _, word, clue in rows]


def find_seat(code: str, player_id: int) -> HeldSeat | None:
    with connection.cursor() as cursor:
        cursor.execute(_HELD_SEAT, _adapted([timezone.now(), code, player_id]))
        row = cursor.fetchone()
    return HeldSeat(*row) if row else None


def progress_of(codes: Sequence[str]) -> dict[str, tuple[int, str, int]]:
    """Each game's version and status, and how many of its players have seen it begin."""
    with connection.cursor() as cursor:
        cursor.execute(*among(_PROGRESS, codes))
        return {row[0]: row[1:] for row in cursor.fetchall()}


def among(query: str, values: Collection[int] | Collection[str]) -> tuple[str, list[Any]]:
    """Fills in `{among}`, for ids or codes. One array is far cheaper than a parameter for each."""
    if connection.vendor == "postgresql":
        return query.format(among="= ANY(%s)"), [f"{{{','.join(map(str, values))}}}"]
    return query.format(among=f"IN ({', '.join(['%s'] * len(values))})"), list(values)


def mark_arrived(seat_id: int, now: datetime) -> None:
    run(_ARRIVAL, [now, seat_id])


def add_guess(seat: Seat, number: int, move: Move, now: datetime) -> None:
    run(_NEW_GUESS, [seat.pk, number, *move, now])


def update(row: Game | Seat, fields: Mapping[str, object]) -> None:
    """Set these fields, whose names are those of their columns, here and in the database."""
    for name, value in fields.items():
        setattr(row, name, value)
    columns = ", ".join(f"{name} = %s" for name in fields)
    run(f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*fields.values(), row.pk])


def run(statement: str, values: Sequence[Any]) -> None:
    """For a statement whose result is not needed. An error may come as late as the commit."""
    values, send_with_next = _adapted(values), getattr(connection, "send_with_next", None)
    if not (send_with_next and send_with_next(statement, values)):
        with connection.cursor() as cursor:
            cursor.execute(statement, values)


def _adapted(values: Sequence[Any]) -> list[Any]:
    return [_adapt(value) if isinstance(value, _TO_ADAPT) else value for value in values]


def _adapt(value: datetime | timedelta | list[Any]) -> Any:
    if isinstance(value, timedelta):
        return DurationField().get_db_prep_value(value, connection)
    if isinstance(value, list):
        return connection.ops.adapt_json_value(value, None)
    return connection.ops.adapt_datetimefield_value(value)
