"""The evidence in a report of a solver: copies of the player's games, and others' skills."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Count, Q, QuerySet

from chat.models import CopiedGame, Report
from games.models import Seat
from games.room.state import Room
from games.stats.records import result_for
from games.stats.skill import CATCH_UP, analyse_case, case_of
from solver.calibration import Spread, calibration_of
from solver.review_process import Case
from solver.rulesets import RULE_SETS
from solver.word_sets import WordSet

# Of each rule set, when the report is made.
GAMES_COPIED = 20
# An open report goes on gathering games, until it has this many.
MOST_GAMES = 60
# How many of other players' games are compared: the latest so many, if there are enough to tell.
MOST_COMPARED = 500
FEWEST_COMPARED = 20


@dataclass(frozen=True)
class Comparison:
    """Games of one kind, the latest first. Skills with other clues or words would not compare."""

    rules: str
    word_set: WordSet
    games: Sequence[CopiedGame]
    # Empty where no game can be rated.
    yardsticks: dict[str, Spread | None]

    @property
    def rated_skill(self) -> Spread | None:
        skills = [game.skill for game in self.games if game.rated and game.skill is not None]
        return Spread.of(skills) if skills else None


@dataclass(frozen=True)
class Evidence:
    comparisons: list[Comparison]
    # How many of their games have no skill yet.
    waiting: int


def copy_recent_games(report: Report) -> None:
    seats = {
        seat.game: seat.index
        for rules in RULE_SETS
        for seat in _seats_to_copy(report, rules).select_related("game")[:GAMES_COPIED]
    }
    rooms = Room.load_many(list(seats))
    CopiedGame.objects.bulk_create(_copy(report, room, seats[room.game]) for room in rooms)


def copy_ended_game(room: Room, **kwargs: Any) -> None:
    """A report is often made in the middle of a game, and judged some games later."""
    game = room.game
    if not (game.rated or game.strangers):
        return
    seat_of = {seat.player_id: seat.index for seat in room.seats if seat.player_id}
    reports = Report.objects.filter(
        kind=Report.Kind.SOLVER, status=Report.Status.OPEN, reported__in=seat_of
    )
    for report in reports.alias(copies=Count("games")).filter(copies__lt=MOST_GAMES):
        if report.reported_id and _seats_to_copy(report, game.rules).filter(game=game).exists():
            _copy(report, room, seat_of[report.reported_id]).save()


def _seats_to_copy(report: Report, rules: str) -> QuerySet[Seat]:
    """The reported player's rated games and the reported game, the latest first."""
    seats = Seat.objects.unaided(rules).filter(player__in=[report.reported_id])
    return seats.filter(Q(game__rated=True) | Q(game__code=report.room_code))


def _copy(report: Report, room: Room, seat: int) -> CopiedGame:
    game, duel = room.game, room.duel
    result = result_for(duel, seat)
    assert duel.ending is not None
    assert result is not None
    return CopiedGame(
        report=report,
        code=game.code,
        edition_id=game.edition_id,
        rated=game.rated,
        ended_at=duel.ending.at,
        result=result,
        case=msgspec.to_builtins(case_of(room, seat)),
        skill=room.seats[seat].skill,
    )


def work_out_skills(report: Report) -> None:
    """Work out a few of the missing skills. It waits for the review process, so hold no lock."""
    for game in report.games.filter(skill=None)[:CATCH_UP]:
        skill = analyse_case(game.edition_id, msgspec.convert(game.case, Case)).skill
        CopiedGame.objects.filter(pk=game.pk).update(skill=skill)


def evidence_for(report: Report) -> Evidence:
    games = list(report.games.all())
    kinds: dict[tuple[str, WordSet], list[CopiedGame]] = {}
    for game in games:
        case = msgspec.convert(game.case, Case)
        kinds.setdefault((case.rules, case.word_set), []).append(game)
    comparisons = [
        Comparison(rules, word_set, played, _yardsticks(rules, word_set, report.reported_id))
        for (rules, word_set), played in kinds.items()
    ]
    return Evidence(comparisons, sum(game.skill is None for game in games))


def _yardsticks(rules: str, word_set: WordSet, player_id: int | None) -> dict[str, Spread | None]:
    if not (by_level := calibration_of(word_set).skills.get(rules)):
        return {}
    seats = Seat.objects.in_word_set(word_set).unaided(rules)
    others = seats.filter(game__rated=True, skill__isnull=False)
    latest = others.exclude(player=player_id).order_by("-pk")[:MOST_COMPARED]
    skills = [skill or 0 for skill in latest.values_list("skill", flat=True)]
    people = Spread.of(skills) if len(skills) >= FEWEST_COMPARED else None
    levels = {f"Computer, Level {level}": spread for level, spread in by_level.items()}
    return {"Other players here": people, **levels}
