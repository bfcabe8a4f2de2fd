"""The queries of every move and every view, in plain SQL.

The ORM takes several times longer to build one than the database takes to run it: even the two
writes would add a fifth to a move's cost. Columns are listed from the models, so a new field needs
no change here unless `_CONVERTERS` lacks its type.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import DateTimeField, DurationField, JSONField, Model
from django.utils import timezone

from games.live.downtime import Beat
from games.live.presence import Attendance, Sighting
from games.models import Game, Seat
from games.modes import TRAITS
from solver.clues import Move

M = TypeVar("M", bound=Model)
# A game's mode, the other columns of each seat, and who is there.
_Found = tuple[str, list[Sequence[Any]], Attendance]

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
_GREATER = {"postgresql": "GREATEST", "sqlite": "MAX"}[connection.vendor]
_JOIN_TEXT = {"postgresql": "string_agg", "sqlite": "group_concat"}[connection.vendor]

_SEATS_AND_PRESENCE = """
    here.seen_at, here.socket, here.looking, here.time_lost, here.server_id
    FROM games_seat seat LEFT JOIN games_presence here ON here.seat_id = seat.id
"""
_PRESENCE_WIDTH = 5
# Those that are named, after the one that stands for the site.
_BEATS = """
    SELECT id, beat_at, downtime, up_since FROM games_heartbeat WHERE id {among}
        OR id = (SELECT id FROM games_heartbeat ORDER BY downtime DESC, beat_at DESC LIMIT 1)
    ORDER BY downtime DESC, beat_at DESC
"""
# A seat's name is as `Seat.name` has it.
_SEATS = f"""
    COALESCE(NULLIF(seat.known_as, ''), account.username, player.guest_name) AS player_name,
    (
        SELECT {_JOIN_TEXT}(number || ':' || word || ':' || clue, ' ')
        FROM games_guess WHERE seat_id = seat.id
    ) AS moves_text,
    {_SEAT_COLUMNS}, {_SEATS_AND_PRESENCE}
    LEFT JOIN accounts_player player ON player.id = seat.player_id
    LEFT JOIN accounts_user account ON account.id = player.user_id
"""
_OF_CODES = """
    JOIN games_game game ON game.id = seat.game_id WHERE game.code {among} ORDER BY seat."index"
"""
_GAMES = f"SELECT game.code, game.mode, {_GAME_COLUMNS}, {_SEATS} {_OF_CODES}"
_OUTLINES = f"""
    SELECT game.code, game.mode, game.version, game.status = 'playing',
        game.deadline_at IS NOT NULL AND game.days IS NULL,
        seat.id, seat.player_id, seat.arrived_at IS NOT NULL, {_SEATS_AND_PRESENCE} {_OF_CODES}
"""
_SEATS_OF_GAMES = f"SELECT game.code, game.mode, {_SEATS} {_OF_CODES}"
_LOCK = "SELECT 1 FROM games_game WHERE code = %s FOR UPDATE"
_PRESENCE = f"""
    INSERT INTO games_presence (seat_id, server_id, time_lost, socket, looking, seen_at)
    VALUES {{rows}}
    ON CONFLICT (seat_id) DO UPDATE SET server_id = excluded.server_id, socket = excluded.socket,
        looking = excluded.looking, seen_at = excluded.seen_at,
        time_lost = {_GREATER}(games_presence.time_lost, excluded.time_lost)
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
    attendance: Attendance


class Outline(NamedTuple):
    """As much of a room as it takes to let a player in, and to tell whether a view is current."""

    code: str
    mode: str
    version: int
    is_playing: bool
    # It has a deadline that is minutes away, and not days.
    is_timed: bool
    seat_ids: Sequence[int]
    player_ids: Sequence[int | None]
    arrived: Sequence[bool]
    attendance: Attendance


def lock(code: str, *, wait: bool) -> bool:
    """A statement of its own, because a read that had waited for the lock would see old guesses."""
    if not connection.features.has_select_for_update:
        return True
    return bool(_fetch(_LOCK if wait else f"{_LOCK} SKIP LOCKED", [code])) or wait


def read(codes: Collection[str]) -> dict[str, Rows]:
    """These games' rows, from one statement, and so as of one moment."""
    width, found = len(_FIELDS[Game]), {}
    for code, (_, seats, attendance) in _by_game(_GAMES, codes).items():
        game = _instance(Game, seats[0][:width])
        found[code] = _rows(game, [row[width:] for row in seats], attendance)
    return found


def outlines(codes: Collection[str]) -> dict[str, Outline]:
    found = {}
    for code, (mode, seats, attendance) in _by_game(_OUTLINES, codes).items():
        version, is_playing, is_timed = seats[0][:3]
        ids, players, arrived = zip(*(row[3:] for row in seats), strict=True)
        state = (version, bool(is_playing), bool(is_timed))
        found[code] = Outline(code, mode, *state, ids, players, arrived, attendance)
    return found


def read_many(games: Sequence[Game]) -> list[Rows]:
    """The rows of games that are already read, in one query. A deleted game is left out."""
    found = _by_game(_SEATS_OF_GAMES, [game.code for game in games])
    return [_rows(game, *found[game.code][1:]) for game in games if game.code in found]


def put_presence(sightings: Mapping[int, Sighting], server: int | None) -> None:
    """By seat, and in that order, so that two servers cannot deadlock."""
    values: list[Any] = []
    for seat_id, seen in sorted(sightings.items()):
        values += [seat_id, server, DurationField().get_db_prep_value(seen.time_lost, connection)]
        if seen.socket and server:
            values += [seen.socket, seen.looking, None]
        else:
            values += [None, False, connection.ops.adapt_datetimefield_value(seen.seen_at)]
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(sightings))
    with connection.cursor() as cursor:
        cursor.execute(_PRESENCE.format(rows=rows), values)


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
        return query.format(among="= ANY(%s)"), [list(values)]
    return query.format(among=f"IN ({', '.join(['%s'] * len(values))})"), list(values)


def _fetch(query: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def _by_game(query: str, codes: Collection[str]) -> dict[str, _Found]:
    """For rows of seats that begin with their game's code and mode, and end with their presence."""
    # Before the queries, or a freeze here would make the whole site seem down.
    now, found = timezone.now(), _fetch(*among(query, codes)) if codes else []
    is_live = any(TRAITS[row[1]].remote or TRAITS[row[1]].raced for row in found)
    servers = {row[-1] or 0 for row in found}
    kinds = (DateTimeField, DurationField, DateTimeField)
    beats = {
        server: Beat._make(map(_value, kinds, columns))
        for server, *columns in (_fetch(*among(_BEATS, servers)) if is_live else ())
    }
    site = next(iter(beats.values()), None)
    games: dict[str, _Found] = {}
    for row in found:
        _, seats, attendance = games.setdefault(row[0], (row[1], [], Attendance(now, [], site)))
        seen_at, socket, looking, lost, server = row[-_PRESENCE_WIDTH:]
        seats.append(row[2:-_PRESENCE_WIDTH])
        seen_at, lost = _value(DateTimeField, seen_at), _value(DurationField, lost) or timedelta(0)
        attendance.seats.append(Sighting(seen_at, socket, bool(looking), beats.get(server), lost))
    return games


def _rows(game: Game, seats: Sequence[Sequence[Any]], attendance: Attendance) -> Rows:
    rows = Rows(game, [], [], [], attendance)
    for name, moves, *columns in seats:
        seat = _instance(Seat, columns)
        seat.game = game
        rows.seats.append(seat)
        rows.names.append(name)
        rows.moves.append(_moves(moves or ""))
    return rows


def _value(kind: type, stored: Any) -> Any:
    return convert(stored) if stored is not None and (convert := _CONVERTERS.get(kind)) else stored


def _moves(text: str) -> list[Move]:
    guesses = sorted((guess.split(":") for guess in text.split()), key=lambda guess: int(guess[0]))
    return [Move(word, int(clue)) for _number, word, clue in guesses]


def _instance(model: type[M], columns: Sequence[Any]) -> M:
    fields = _FIELDS[model]
    values = [_value(type(field), value) for field, value in zip(fields, columns, strict=True)]
    return model.from_db(connection.alias, [field.attname for field in fields], values)
