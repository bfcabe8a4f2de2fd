"""Filing a report of a player, a name or some words, with a copy of what it is about."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.lifecycle import lock_player
from accounts.models import Player
from chat import phrases
from chat.delivery import HISTORY_LENGTH, lines_allowed
from chat.evidence import copy_recent_games
from chat.models import CopiedLine, Report
from chat.text import clean
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import lock_both
from games.room.state import Room

THANKS_FOR_REPORT = gettext_lazy("Thank you. The moderators will take a look.")
# Moderators read it, so it is not translated.
_DELETED = "Former player"
LINES_COPIED = 20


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
        copy_recent_games(report)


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
        lock_both(reporter, author)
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
