"""The queries of a move, as SQL. Through the ORM, building them costs more than running them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DurationField
from django.db.models.query import RawQuerySet
from django.utils import timezone

from games.models import Game, Seat
from games.refusals import Refusal
from solver.clues import Move

M = TypeVar("M", Game, Seat)
# A game, its seats with their `player_name`, and each seat's moves.
Rows = tuple[Game, list[Seat], list[list[Move]]]

_GAME = "SELECT * FROM games_game WHERE code = %s"
_SEATS = """
    SELECT seat.*, (
        SELECT {join}(number || ':' || word || ':' || clue, ' ')
        FROM games_guess WHERE seat_id = seat.id
    ) AS moves_text,
    COALESCE(NULLIF(seat.known_as, ''), account.username, player.guest_name) AS player_name
    FROM games_seat seat
    LEFT JOIN accounts_player player ON player.id = seat.player_id
    LEFT JOIN accounts_user account ON account.id = player.user_id
    WHERE seat.game_id {games} ORDER BY seat."index"
"""
_UNCHANGED_GAME = "= (SELECT id FROM games_game WHERE id = %s AND version = %s)"
_HELD_SEAT = """
    SELECT seat.id, seat."index", game.code, game.mode,
        seat.arrived_at IS NULL AND game.status = 'playing'
            AND (game.expires_at IS NULL OR game.expires_at > %s),
        game.clock_seconds IS NOT NULL
    FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    WHERE game.code = %s AND seat.player_id = %s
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
    is_timed: bool = False


def read(code: str, *, lock: bool) -> Rows:
    """One game's rows.

    The lock has a statement of its own, because one that waited for it would read old guesses.
    Without it a move can commit between the two statements, and both are then made again.
    """
    tried_version = None
    while (game := read_game(code, lock=lock)).version != tried_version:
        seats = _seats("= %s", game.pk) if lock else _seats(_UNCHANGED_GAME, game.pk, game.version)
        if seats:
            return game, seats, [_moves(seat) for seat in seats]
        tried_version = game.version
    raise Refusal("not_found")  # Nothing moved, so it has no seats.


def read_game(code: str, *, lock: bool) -> Game:
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    for game in _raw(Game, _GAME + locking, [code]):
        return game
    raise Refusal("not_found")


def read_many(games: Sequence[Game]) -> list[Rows]:
    """The rows of games that are already read, in one query. A deleted game is left out."""
    if not games:
        return []
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in _seats(f"IN ({', '.join(['%s'] * len(games))})", *(game.pk for game in games)):
        seats[seat.game_id].append(seat)
    return [
        (game, both, [_moves(seat) for seat in both]) for game in games if (both := seats[game.pk])
    ]


def _seats(games: str, *values: int) -> list[Seat]:
    query = _SEATS.format(join=_JOIN_TEXT[connection.vendor], games=games)
    return _raw(Seat, query, values)


def _raw(model: type[M], query: str, values: Sequence[object]) -> list[M]:
    """As `model.objects.raw`, without the query set that it builds first and never uses."""
    return list(RawQuerySet(query, model, params=tuple(values), using=DEFAULT_DB_ALIAS).iterator())


def _moves(seat: Seat) -> list[Move]:
    text = vars(seat)["moves_text"] or ""
    rows = sorted((row.split(":") for row in text.split()), key=lambda row: int(row[0]))
    return [Move(word, int(clue)) for _, word, clue in rows]


def find_seat(code: str, player_id: int) -> HeldSeat | None:
    with connection.cursor() as cursor:
        cursor.execute(_HELD_SEAT, _adapted([timezone.now(), code, player_id]))
        row = cursor.fetchone()
    return HeldSeat(*row) if row else None


def mark_arrived(seat_id: int, now: datetime) -> None:
    _run(_ARRIVAL, [now, seat_id])


def add_guess(seat: Seat, number: int, move: Move, now: datetime) -> None:
    _run(_NEW_GUESS, [seat.pk, number, *move, now])


def update(row: Game | Seat, fields: Mapping[str, object]) -> None:
    """Set these fields, whose names are those of their columns, here and in the database."""
    for name, value in fields.items():
        setattr(row, name, value)
    columns = ", ".join(f"{name} = %s" for name in fields)
    _run(f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*fields.values(), row.pk])


def _run(statement: str, values: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, _adapted(values))


def _adapted(values: Sequence[Any]) -> list[Any]:
    return [_adapt(value) if isinstance(value, _TO_ADAPT) else value for value in values]


def _adapt(value: datetime | timedelta | list[Any]) -> Any:
    if isinstance(value, timedelta):
        return DurationField().get_db_prep_value(value, connection)
    if isinstance(value, list):
        return connection.ops.adapt_json_value(value, None)
    return connection.ops.adapt_datetimefield_value(value)
