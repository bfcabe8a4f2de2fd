"""The `report` command, which copies the evidence."""

from typing import Any, Literal

from chat.delivery import HISTORY_LENGTH
from chat.evidence import copy_recent_games
from chat.guards import NOBODY_THERE, keeps_lines, require_lines
from chat.models import CopiedLine, Report
from chat.talking import RetryKey
from chat.text import clean
from games.commands.moving import Outcome
from games.commands.registry import Command, command
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changing import changing
from games.room.state import Room
from solver.spelling import normalise

LINES_COPIED = 20


class Complaint(Command, frozen=True):
    # Only a report of a solver may go without.
    reason: str | None = None
    # The id of one of the opponent's lines.
    message: int | None = None
    key: RetryKey = ""
    kind: Literal["conduct", "solver"] = "conduct"


def reportable_lines(room: Room, seat: int) -> list[dict[str, Any]]:
    """The opponent's lines, the latest first, even those that this seat has chosen not to hear."""
    theirs = room.game.messages.filter(seat=1 - seat, hidden=False).order_by("-pk")
    lines = theirs.values_list("pk", "text")[:HISTORY_LENGTH]
    return [{"id": pk, "text": text} for pk, text in lines]


@command("report", Complaint, lambda room, seat: keeps_lines(room) and not room.is_empty(1))
def report(caller: Caller, request: Complaint) -> Outcome:
    reason = _reason_in(request)
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_lines(room)
        if room.is_empty(1):
            raise Refusal("not_available", NOBODY_THERE)
        reported, reporter = room.seats[1 - seat].player, room.seats[seat].player
        earlier = Report.objects.filter(room_code=caller.code, reporter=reporter)
        if request.key and earlier.filter(retry_key=request.key).exists():
            return room, seat

        messages = {line.pk: line for line in room.game.messages.order_by("-pk")[:LINES_COPIED]}
        if request.message is not None:
            pointed = room.game.messages.filter(pk=request.message, seat=1 - seat).first()
            if pointed is None:
                raise Refusal("bad_request", "Point at one of your opponent's lines in this room.")
            messages[pointed.pk] = pointed
        throttle.spend("reports", room.seats[seat].player_id)
        filed = Report.objects.create(
            kind=request.kind,
            room_code=caller.code,
            reporter=reporter,
            reported=reported,
            reporter_name=room.name_of(seat),
            reported_name=room.name_of(1 - seat),
            reason=reason,
            retry_key=request.key,
            words={"reporter": _words(room, seat), "reported": _words(room, 1 - seat)},
        )
        CopiedLine.objects.bulk_create(
            CopiedLine(
                report=filed,
                message_id=message.pk,
                by_reported=message.seat != seat,
                text=message.original,
                sent_at=message.sent_at,
                pointed_at=message.pk == request.message,
            )
            for message in messages.values()
        )
        if filed.kind == Report.Kind.SOLVER:
            copy_recent_games(filed)
    return room, seat


def _reason_in(request: Complaint) -> str:
    if request.kind == "solver" and not normalise(request.reason or ""):
        return ""
    if request.reason is None:
        raise Refusal("bad_request", "Say what happened, in `reason`.")
    return clean(request.reason, "reason")


def _words(room: Room, seat: int) -> dict[str, Any]:
    duel, side = room.duel, room.duel.sides[seat]
    return {
        "guesses": [move.word for move in side.moves],
        "secret": side.secret if duel.is_revealed else None,
    }
