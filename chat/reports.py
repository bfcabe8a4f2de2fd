"""Filing a report, with copies of its lines and games, and the evidence that a moderator sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.lifecycle import lock_player
from accounts.models import Player
from chat import phrases
from chat.delivery import HISTORY_LENGTH, lines_allowed
from chat.models import CopiedGame, CopiedLine, Report
from chat.text import clean
from games.models import Seat
from games.ops import throttle
from games.refusals import Refusal
from games.room.challenges import hold_both
from games.room.state import Room
from games.stats.records import result_for
from games.stats.skill import CATCH_UP, analyse_case, case_of
from solver.calibration import Spread, calibration_of
from solver.review_process import Case
from solver.rulesets import RULE_SETS
from solver.word_sets import WordSet

THANKS_FOR_REPORT = gettext_lazy("Thank you. The moderators will take a look.")
# Moderators read it, so it is not translated.
_DELETED = "Former player"
LINES_COPIED = 20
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


def reportable_lines(room: Room, seat: int) -> list[dict[str, Any]]:
    """The opponent's lines, the latest first, even those that this seat has chosen not to hear."""
    theirs = lines_allowed(room).filter(seat=1 - seat, hidden=False).order_by("-pk")
    lines = theirs.values_list("pk", "text")[:HISTORY_LENGTH]
    return [{"id": pk, "text": phrases.as_read(text)} for pk, text in lines]


def file_report(
    room: Room, seat: int, kind: str, reason: str, pointed_id: int | None, retry_key: str
) -> None:
    """Of the other seat, perhaps pointing at one of its lines. The room must be locked."""
    reported, reporter = room.seats[1 - seat].player, room.seats[seat].player
    earlier = Report.objects.filter(room_code=room.game.code, reporter=reporter)
    if retry_key and earlier.filter(retry_key=retry_key).exists():
        return

    messages = {line.pk: line for line in room.game.messages.order_by("-pk")[:LINES_COPIED]}
    if pointed_id is not None:
        pointed = room.game.messages.filter(pk=pointed_id, seat=1 - seat).first()
        if pointed is None:
            raise Refusal("bad_request", "Point at one of your opponent's lines in this room.")
        messages[pointed.pk] = pointed
    throttle.spend("reports", room.seats[seat].player_id)
    report = Report.objects.create(
        kind=kind,
        room_code=room.game.code,
        reporter=reporter,
        reported=reported,
        reporter_name=room.name_of(seat),
        reported_name=room.names[1 - seat] or _DELETED,
        reason=reason,
        retry_key=retry_key,
        words={"reporter": _words(room, seat), "reported": _words(room, 1 - seat)},
    )
    CopiedLine.objects.bulk_create(
        CopiedLine(
            report=report,
            message_id=message.pk,
            by_reported=message.seat != seat,
            text=message.original,
            sent_at=message.sent_at,
            pointed_at=message.pk == pointed_id,
        )
        for message in messages.values()
    )
    if report.kind == Report.Kind.SOLVER:
        _copy_recent_games(report)


def read_reason(typed: str) -> str:
    """It may be empty."""
    return clean(typed, "reason") if typed.strip() else ""


def report_name(reporter: Player, author: Player | None, code: str, name: str, reason: str) -> None:
    if author == reporter:
        raise Refusal("bad_request", _("You chose that name, so you cannot report it."))
    _report_once(reporter, author, code, reason, kind=Report.Kind.NAME, name=name)


def report_words(
    reporter: Player,
    author: Player | None,
    code: str,
    title: str,
    words: Iterable[tuple[str, str]],
    reason: str,
) -> None:
    """Those of a quiz, a race or a list, each with its hint. Upholding sends `words_refused`."""
    if author == reporter:
        raise Refusal("bad_request", _("You set these words, so you cannot report them."))
    lines = [f"{word}: {hint}" if hint else word for word, hint in words]
    text = "\n".join([f"The title: {title}", *lines] if title else lines)
    _report_once(reporter, author, code, reason, kind=Report.Kind.WORDS, room_code=code, text=text)


@transaction.atomic
def _report_once(
    reporter: Player, author: Player | None, code: str, reason: str, **what: str
) -> None:
    """While a report of `what` is open, a repeat adds none."""
    reason = read_reason(reason)
    if author:
        hold_both(reporter, author)
    else:
        lock_player(reporter.pk)
    which = {"reporter": reporter, "reported": author, **what}
    if Report.objects.filter(status=Report.Status.OPEN, **which).exists():
        return
    throttle.spend("reports", reporter.pk)
    Report.objects.create(
        reporter_name=reporter.name,
        reported_name=author.name if author else _DELETED,
        reason=reason,
        words={},
        **{"room_code": code} | which,
    )


def _words(room: Room, seat: int) -> dict[str, Any]:
    duel, side = room.duel, room.duel.sides[seat]
    return {
        "guesses": [move.word for move in side.moves],
        "secret": side.secret if duel.is_revealed else None,
    }


def _copy_recent_games(report: Report) -> None:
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
