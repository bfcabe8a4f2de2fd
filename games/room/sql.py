"""The queries of every move and every view, in plain SQL.

The ORM takes several times longer to build one than the database takes to run it: even the two
writes would add a fifth to a move's cost. Columns are listed from the models, so a new field needs
no change here unless `_CONVERTERS` lacks its type.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import DateTimeField, DurationField, JSONField, Model
from django.utils import timezone

from games.models import Game, Seat
from games.refusals import Refusal
from solver.clues import Move

M = TypeVar("M", bound=Model)

_FIELDS: dict[type[Model], Sequence[Any]] = {
    model: model._meta.concrete_fields for model in (Game, Seat)
}
# A cursor gives JSON as text. SQLite's gives times with no zone, and durations as numbers.
_CONVERTERS: dict[type, Callable[[Any], object]] = {JSONField: json.loads}
if connection.vendor == "sqlite":
    _CONVERTERS[DateTimeField] = lambda moment: moment.replace(tzinfo=UTC)
    _CONVERTERS[DurationField] = lambda number: timedelta(microseconds=number)
_GAME_COLUMNS = ", ".join(f'game."{field.column}"' for field in _FIELDS[Game])
_SEAT_COLUMNS = ", ".join(f'seat."{field.column}"' for field in _FIELDS[Seat])
_JOIN_TEXT = {"postgresql": "string_agg", "sqlite": "group_concat"}[connection.vendor]

# A seat's name is as `Seat.name` has it.
_SEATS = f"""
    COALESCE(NULLIF(seat.known_as, ''), account.username, player.guest_name) AS player_name,
    (
        SELECT {_JOIN_TEXT}(number || ':' || word || ':' || clue, ' ')
        FROM games_guess WHERE seat_id = seat.id
    ) AS moves_text,
    {_SEAT_COLUMNS}
    FROM games_seat seat
    LEFT JOIN accounts_player player ON player.id = seat.player_id
    LEFT JOIN accounts_user account ON account.id = player.user_id
"""
_ONE_GAME = f"""
    SELECT {_GAME_COLUMNS}, {_SEATS} JOIN games_game game ON game.id = seat.game_id
    WHERE game.code = %s ORDER BY seat."index"
"""
_SEATS_OF_GAMES = f"""
    SELECT seat.game_id, {_SEATS} WHERE seat.game_id {{among}} ORDER BY seat."index"
"""
_LOCK = "SELECT 1 FROM games_game WHERE code = %s FOR UPDATE"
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
_NEW_GUESS = """
    INSERT INTO games_guess (seat_id, number, word, clue, made_at) VALUES (%s, %s, %s, %s, %s)
"""


class Rows(NamedTuple):
    """All that is stored of a room. The lists go by seat."""

    game: Game
    seats: list[Seat]
    names: list[str | None]
    moves: list[list[Move]]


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
    """One game's rows, in one statement, and so as of one moment."""
    if lock and connection.features.has_select_for_update:
        # A statement of its own, because one that waited for the lock would read old guesses.
        _fetch(_LOCK, [code])
    found = _fetch(_ONE_GAME, [code])
    if not found:
        raise Refusal("not_found")
    width = len(_FIELDS[Game])
    return _rows(_instance(Game, found[0][:width]), [row[width:] for row in found])


def read_many(games: Sequence[Game]) -> list[Rows]:
    """The rows of games that are already read, in one query. A deleted game is left out."""
    if not games:
        return []
    seats: dict[int, list[Sequence[Any]]] = defaultdict(list)
    for game_id, *seat in _fetch(*among(_SEATS_OF_GAMES, [game.pk for game in games])):
        seats[game_id].append(seat)
    return [_rows(game, seats[game.pk]) for game in games if game.pk in seats]


def find_seat(code: str, player_id: int) -> HeldSeat | None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    found = _fetch(_HELD_SEAT, [now, code, player_id])
    return HeldSeat(*found[0]) if found else None


def progress_of(codes: Sequence[str]) -> dict[str, tuple[int, str, int]]:
    """Each game's version and status, and how many of its players have seen it begin."""
    return {row[0]: row[1:] for row in _fetch(*among(_PROGRESS, codes))}


def add_guess(seat: Seat, number: int, move: Move, now: datetime) -> None:
    made_at = connection.ops.adapt_datetimefield_value(now)
    with connection.cursor() as cursor:
        cursor.execute(_NEW_GUESS, [seat.pk, number, move.word, move.clue, made_at])


def update(row: Game | Seat, changes: Mapping[str, object]) -> None:
    """Set these fields, on the instance and in the database."""
    for name, value in changes.items():
        setattr(row, name, value)
    fields: list[Any] = [row._meta.get_field(name) for name in changes]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(changes[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*values, row.pk]
        )


def among(query: str, values: Collection[int] | Collection[str]) -> tuple[str, list[Any]]:
    """Fills in `{among}`, for ids or codes. One array is far cheaper than a parameter for each."""
    if connection.vendor == "postgresql":
        return query.format(among="= ANY(%s)"), [f"{{{','.join(map(str, values))}}}"]
    return query.format(among=f"IN ({', '.join(['%s'] * len(values))})"), list(values)


def _fetch(query: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def _rows(game: Game, seats: Sequence[Sequence[Any]]) -> Rows:
    rows = Rows(game, [], [], [])
    for name, moves, *columns in seats:
        seat = _instance(Seat, columns)
        seat.game = game
        rows.seats.append(seat)
        rows.names.append(name)
        rows.moves.append(_moves(moves or ""))
    return rows


def _moves(text: str) -> list[Move]:
    guesses = sorted((guess.split(":") for guess in text.split()), key=lambda guess: int(guess[0]))
    return [Move(word, int(clue)) for _number, word, clue in guesses]


def _instance(model: type[M], columns: Sequence[Any]) -> M:
    fields = _FIELDS[model]
    values = [
        convert(value) if value is not None and (convert := _CONVERTERS.get(type(field))) else value
        for field, value in zip(fields, columns, strict=True)
    ]
    return model.from_db(connection.alias, [field.attname for field in fields], values)
