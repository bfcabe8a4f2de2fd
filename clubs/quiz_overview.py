"""What one member of a quiz may see. A word is in it only if they set it or have finished it."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.models import Member, Quiz, Round
from clubs.results import OUTCOMES, Cell, ranked_by_solved, rows_of
from games.refusals import Refusal
from games.room.view import timestamp
from games.rules import Reason

# Its player left or was removed, or the setter closed the quiz.
_OUTCOMES = OUTCOMES | {Reason.CANCELLED: "called_off"}


def overview_of(quiz: Quiz, member: Member) -> dict[str, Any]:
    rounds = list(quiz.rounds.select_related("watcher").order_by("number"))
    if not rounds:
        raise Refusal("not_found", _("This quiz has just been deleted."))
    rows, setter = rows_of(quiz, rounds), rounds[0].watcher
    own = next((row.cells for row in rows if row.member == member), [None] * len(rounds))
    dealt = [(round_, cell) for round_, cell in zip(rounds, own, strict=True) if cell]
    # The open one, which after two players are made one may not be the furthest on.
    round_, latest = max(dealt, key=_lateness, default=(rounds[0], None))
    return {
        "code": quiz.code,
        "title": quiz.title,
        "rules": quiz.rules,
        "language": quiz.language,
        "closes_at": timestamp(quiz.closes_at),
        "closed": quiz.has_closed,
        "setter": setter and {"id": setter.pk, "nickname": setter.nickname},
        "you": member.pk,
        "game": latest and latest.game,
        "hint": round_.hint,
        "words": [_word(member, *pair) for pair in zip(rounds, own, strict=True)],
        "standings": [
            {
                "id": row.member.pk,
                "nickname": row.member.nickname,
                "place": place,
                "played": sum(bool(cell.reason) for cell in row.boards),
                "solved": len(row.scores),
                "guesses": row.guesses,
            }
            for place, row in ranked_by_solved(rows)
        ],
    }


def _lateness(pair: tuple[Round, Cell]) -> tuple[bool, int]:
    return not pair[1].reason, pair[0].number


def _word(reader: Member, round_: Round, cell: Cell | None) -> dict[str, Any]:
    is_known = reader.leads or (cell is not None and cell.is_finished)
    return {
        "number": round_.number,
        "word": round_.word if is_known else None,
        "spelling": round_.written if is_known else None,
        "hint": round_.hint if reader.leads or cell else None,
        "game": cell and cell.game,
        "guesses": cell.guesses if cell else 0,
        "outcome": _OUTCOMES.get(cell.reason) if cell else None,
    }
