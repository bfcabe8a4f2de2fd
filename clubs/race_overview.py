"""What those in a race may see. Until its round ends, that is never a word or a clue.

Nor is it who is getting close: a neighbour often knows what was typed, such as a common opener.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Sum
from django.utils import timezone

from clubs.models import Member, Race, Round
from clubs.places import places_by_points, places_by_score
from clubs.results import OUTCOMES, Cell, boards_of, cells_of
from clubs.rounds import deadline_of
from games.room.view import timestamp
from games.rules import Reason
from solver.definitions import define

Row = dict[str, Any]

NO_BOARD = Cell(game="", guesses=0, reason="", place=None, points=0)


@dataclass(frozen=True)
class Overview:
    """A race as it was read once, for everyone in it."""

    shared: Row
    # By member, for every member: the code of their board in this round, if they have one.
    games: dict[int, str | None]
    now: datetime = field(compare=False)

    def view_for(self, member_id: int) -> Row:
        own = {"you": member_id, "game": self.games.get(member_id), "now": self.now.isoformat()}
        return self.shared | own


def overview_of(race: Race) -> Overview:
    # The round first: once it is known to have ended, all that is read after it is final.
    now, round_ = timezone.now(), race.latest_round()
    members = list(
        race.members.active()
        .annotate(points=Sum("entries__points", default=0))
        .order_by("-points", "joined_at", "pk")
    )
    cells = {member: cell for (member, _), cell in cells_of(race, round_.entries.all()).items()}
    word = round_.word if round_.ended_at else None
    definition = define(word, round_.word_set, round_.written) if word else None
    shared = {
        "code": race.code,
        "status": round_.status,
        "rules": race.rules,
        "language": race.language,
        "length": len(round_.word),
        "seconds": race.seconds,
        "round": round_.number,
        "list_size": race.list_size,
        "hint": round_.hint if round_.deadline_at else "",
        "deadline_at": timestamp(deadline_of(round_, now)),
        "ended_at": timestamp(round_.ended_at),
        "ended_early": round_.ended_early,
        "closed": race.has_closed,
        "host": next((member.pk for member in members if member.leads), None),
        "watcher": round_.watcher_id,
        "word": word,
        "spelling": word and round_.written,
        "definition": definition and definition.text,
        "definition_source": definition and definition.source,
        "standings": _standings(round_, members, cells),
        "members": _totals(members, cells if round_.ended_at else {}),
    }
    games = {member.pk: cells.get(member.pk, NO_BOARD).game or None for member in members}
    return Overview(shared, games, now)


def _standings(round_: Round, members: list[Member], cells: dict[int, Cell]) -> list[Row]:
    racers = [
        member
        for member in sorted(members, key=lambda member: (member.joined_at, member.pk))
        if member.pk != round_.watcher_id and (member.pk in cells or not round_.deadline_at)
    ]
    if round_.ended_at:
        # A solver who was out of the race when the round ended has no place in it.
        racers = [one for one in racers if cells[one.pk].place or not cells[one.pk].score]
    own = [cells.get(member.pk, NO_BOARD) for member in racers]
    so_far = places_by_score([cell.score for cell in own])
    boards = boards_of(round_.race, round_.entries.all()) if round_.ended_at else None
    rows = [
        {
            "id": member.pk,
            "nickname": member.nickname,
            "guesses": cell.guesses,
            "solved": cell.is_solved,
            "done": bool(cell.reason),
            "outcome": _outcome(round_, cell.reason),
            "place": cell.place if round_.ended_at else cell.score and place,
            "points": cell.points,
            "board": None if boards is None else boards[cell.game],
        }
        for member, cell, place in zip(racers, own, so_far, strict=True)
    ]
    # Those still looking keep the order in which they came, so that the list does not jump about.
    return sorted(rows, key=lambda row: (not row["solved"], row["place"] or 0, row["done"]))


def _outcome(round_: Round, reason: str) -> str | None:
    if reason == Reason.TIME and round_.ended_early:
        return "stopped"
    return OUTCOMES[reason] if reason else None


def _totals(members: list[Any], scored: dict[int, Cell]) -> list[Row]:
    """With what the round has changed. Nobody moves until there were points to be placed by."""
    gains = [scored.get(member.pk, NO_BOARD).points for member in members]
    before = [member.points - gained for member, gained in zip(members, gains, strict=True)]
    places = places_by_points([member.points for member in members])
    former_places = places_by_points(before) if any(before) else places
    return [
        {
            "id": member.pk,
            "nickname": member.nickname,
            "points": member.points,
            "place": place,
            "gained": gained,
            "moved": former - place,
        }
        for member, gained, place, former in zip(members, gains, places, former_places, strict=True)
    ]
