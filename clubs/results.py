"""A quiz's or a race's table of players by words, in as few queries for 200 as for 3.

It holds every word, so a caller shows a reader only the rounds that they may see.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.profanity import mask
from clubs.models import Entry, Member, Quiz, Race, Round
from clubs.places import places_by_points, places_by_solved
from games.models import Guess
from games.rules import Reason
from solver.clues import Move
from solver.rulesets import RULE_SETS

# By the reason for which a board ended.
OUTCOMES: dict[str, str] = {
    Reason.SOLVED: "solved",
    Reason.OUT_OF_GUESSES: "out_of_guesses",
    Reason.LEFT: "gave_up",
    Reason.TIME: "time",
    Reason.EXPIRED: "time",
    Reason.CANCELLED: "left",
}
UNFINISHED = frozenset({"", Reason.EXPIRED.value, Reason.CANCELLED.value})
# A word that fewer have finished says little about how hard it is.
FEWEST_TO_JUDGE = 3


class Cell(NamedTuple):
    """One player's board for one word."""

    game: str
    guesses: int
    # Empty while it is open.
    reason: str
    # Both are a race's, once the round has ended.
    place: int | None
    points: int

    @property
    def is_solved(self) -> bool:
        return self.reason == Reason.SOLVED

    @property
    def is_finished(self) -> bool:
        """Played to its end, so its player has seen the word."""
        return self.reason not in UNFINISHED

    @property
    def score(self) -> int | None:
        return self.guesses if self.is_solved else None

    @property
    def state(self) -> str:
        if self.is_finished:
            return "found" if self.is_solved else "missed"
        return "unfinished" if self.reason else "playing"


@dataclass(frozen=True)
class Row:
    member: Member
    # One for each round. None where they have had no board.
    cells: list[Cell | None]

    @cached_property
    def boards(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def scores(self) -> list[int]:
        return [cell.guesses for cell in self.boards if cell.is_solved]

    @property
    def guesses(self) -> int:
        return sum(cell.guesses for cell in self.boards)

    @property
    def points(self) -> int:
        return sum(cell.points for cell in self.boards)


@dataclass(frozen=True)
class Column:
    """How one word went, among those who played it to an end."""

    round: Round
    finished: int
    scores: list[int]

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores) if self.scores else 0

    @property
    def average_as_count(self) -> int:
        """For its plural. Gettext counts only whole numbers, and a fraction takes the form of 2."""
        shown = round(self.average, 1)
        return int(shown) if shown == int(shown) else 2


class Played(NamedTuple):
    """A board whose guesses have not been read, since only one page of them will be shown."""

    member: Member
    round: Round
    cell: Cell


@dataclass(frozen=True)
class Board:
    """What `results/boards.html` draws."""

    member: Member
    round: Round
    cell: Cell
    guesses: list[dict[str, Any]]


def cells_of(race: Race, entries: QuerySet[Entry]) -> dict[tuple[int, int], Cell]:
    """By member and round."""
    guesses = Guess.objects.filter(seat=OuterRef("game__seats")).order_by("-number")
    made = Coalesce("game__seats__score", Subquery(guesses.values("number")[:1]), 0)
    listed = entries.filter(game__seats__index=0).values_list(
        "member", "round", "game__code", made, "game__end_reason", "place", "points"
    )
    # A board's expiry is stored only when somebody next opens it, or at the next tidying.
    if_open = Reason.EXPIRED.value if isinstance(race, Quiz) and race.has_closed else ""
    return {
        (member, round_): Cell(game, count, reason or if_open, place, points)
        for member, round_, game, count, reason, place, points in listed
    }


def rows_of(race: Race, rounds: Sequence[Round]) -> list[Row]:
    """For each member, in the order in which they came, unless they only set or watched."""
    cells = cells_of(race, Entry.objects.filter(round__in=rounds))
    return [
        Row(member, [cells.get((member.pk, round_.pk)) for round_ in rounds])
        for member in race.members.active().order_by("joined_at", "pk")
        if any(round_.watcher_id != member.pk for round_ in rounds)
    ]


def rounds_open_to(race: Race, member: Member) -> list[Round]:
    """Those whose word and boards they may see. A race's host may be racing, so sees no more."""
    rounds = race.rounds.order_by("number")
    if not isinstance(race, Quiz):
        return list(rounds.exclude(ended_at=None))
    if member.leads:
        return list(rounds)
    own = cells_of(race, member.entries.all())
    finished = {round_ for (_, round_), cell in own.items() if cell.is_finished}
    return [round_ for round_ in rounds if round_.pk in finished]


def ranked_by_solved(rows: Sequence[Row]) -> list[tuple[int | None, Row]]:
    """A quiz's order, with places. Someone who has found no word has none."""
    places = places_by_solved([row.scores for row in rows])
    in_order = sorted(zip(places, rows, strict=True), key=lambda pair: pair[0])
    return [(place if row.scores else None, row) for place, row in in_order]


def ranked_by_points(rows: Sequence[Row]) -> list[tuple[int | None, Row]]:
    """A race's order, with places."""
    places = places_by_points([row.points for row in rows])
    return sorted(zip(places, rows, strict=True), key=lambda pair: pair[0] or 0)


def columns_of(rounds: Sequence[Round], rows: Sequence[Row]) -> list[Column]:
    columns = []
    for index, round_ in enumerate(rounds):
        ended = [cell for row in rows if (cell := row.cells[index]) and cell.is_finished]
        columns.append(Column(round_, len(ended), [one.guesses for one in ended if one.is_solved]))
    return columns


def hardest_first(columns: Sequence[Column]) -> list[Column]:
    """By the share who found it, then by guesses. A word that few have reached is left out."""
    most = max((column.finished for column in columns), default=0)
    judged = [one for one in columns if one.finished >= max(1, min(most, FEWEST_TO_JUDGE))]
    return sorted(judged, key=lambda one: (len(one.scores) / one.finished, -one.average))


def best_first(round_: Round, rows: Sequence[Row]) -> list[Played]:
    """The boards in rows of this round alone: the found, the other ended ones, and the open."""
    played = [Played(row.member, round_, cell) for row in rows for cell in row.boards]
    return sorted(
        played, key=lambda one: (not one.cell.score, one.cell.score or 0, not one.cell.reason)
    )


def with_guesses(race: Race, played: Sequence[Played]) -> list[Board]:
    codes = [one.cell.game for one in played]
    guesses = boards_of(race, Entry.objects.filter(game__code__in=codes))
    # A guess made since its cell was read would disagree with what is said of the board.
    return [
        Board(member, round_, cell, guesses[cell.game][: cell.guesses])
        for member, round_, cell in played
    ]


def boards_of(race: Race, entries: QuerySet[Entry]) -> dict[str, list[dict[str, Any]]]:
    """By game. These may be on a classroom's wall, so a rude guess is masked."""
    guesses = Guess.objects.filter(seat__game__entry__in=entries).order_by("number")
    show, boards = RULE_SETS[race.rules].show, defaultdict(list)
    columns = "seat__game__code", "seat__game__entry__round__word", "word", "clue"
    for game, secret, word, clue in guesses.values_list(*columns):
        shown = word if word == secret else mask(word, race.language)
        boards[game].append({"word": shown, "clue": show(Move(word, clue))})
    return boards
