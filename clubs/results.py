"""A quiz's or a race's table of players by words, in as few queries for 200 as for 3.

It holds every word, so a caller shows a reader only the rounds that they may see.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from accounts.profanity import mask
from clubs.models import Entry, Member, Race, Round
from clubs.places import places_by_solved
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


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's board for one word."""

    game: str
    guesses: int
    # Empty while it is open.
    reason: str
    points: int

    @property
    def is_solved(self) -> bool:
        return self.reason == Reason.SOLVED

    @property
    def is_finished(self) -> bool:
        """Played to its end, so its player has seen the word."""
        return self.reason not in {"", Reason.EXPIRED, Reason.CANCELLED}


@dataclass(frozen=True)
class Row:
    member: Member
    # One for each round. None where they have had no board.
    cells: list[Cell | None]

    @property
    def boards(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    @property
    def scores(self) -> list[int]:
        return [cell.guesses for cell in self.boards if cell.is_solved]

    @property
    def guesses(self) -> int:
        return sum(cell.guesses for cell in self.boards)


def rows_of(race: Race, rounds: Sequence[Round]) -> list[Row]:
    """For each member, in the order in which they came, unless they only set or watched."""
    entries = Entry.objects.filter(round__race=race, game__seats__index=0)
    listed = entries.values_list("member", "round", "game__code", "game__end_reason", "points")
    cells = {
        (member, round_): Cell(game, made, reason, points)
        for member, round_, game, reason, points, made in listed.annotate(
            made=Count("game__seats__guesses")
        )
    }
    return [
        Row(member, [cells.get((member.pk, round_.pk)) for round_ in rounds])
        for member in race.members.active().order_by("joined_at", "pk")
        if any(round_.watcher_id != member.pk for round_ in rounds)
    ]


def ranked(rows: Sequence[Row]) -> list[tuple[int | None, Row]]:
    """A quiz's order, with places. Someone who has found no word has none."""
    places = places_by_solved([row.scores for row in rows])
    in_order = sorted(zip(places, rows, strict=True), key=lambda pair: pair[0])
    return [(place if row.scores else None, row) for place, row in in_order]


def boards_of(race: Race, entries: QuerySet[Entry]) -> dict[str, list[dict[str, Any]]]:
    """By game. These may be on a classroom's wall, so a rude guess is masked."""
    guesses = Guess.objects.filter(seat__game__entry__in=entries).order_by("number")
    show, boards = RULE_SETS[race.rules].show, defaultdict(list)
    columns = "seat__game__code", "seat__game__entry__round__word", "word", "clue"
    for game, secret, word, clue in guesses.values_list(*columns):
        shown = word if word == secret else mask(word, race.language)
        boards[game].append({"word": shown, "clue": show(Move(word, clue))})
    return boards
