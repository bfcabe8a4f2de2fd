"""How a game ended for one seat, as the heading of a shared result."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.room.state import Room
from games.rules import Duel, Reason


def in_words(room: Room, seat: int) -> str:
    duel, par = room.duel, room.game.par
    assert duel.ending
    count, reason = len(duel.sides[seat].moves), duel.ending.reason
    is_solved = duel.score(seat) is not None
    if duel.ending.winner != seat:
        text = _not_won(duel, reason, count)
    elif room.traits.shared_device:
        text = _won_by_name(reason, count, is_solved)
    elif duel.is_puzzle and is_solved:
        text = _solved(count, par)
    else:
        text = _won(reason, count, is_solved)
    name = room.name_of(seat) if room.traits.shared_device else ""
    return text % {"count": count, "name": name, "margin": abs(count - (par or 0))}


def _not_won(duel: Duel, reason: Reason, count: int) -> str:
    if reason is Reason.DRAW:
        return ngettext("Drew in %(count)s guess each", "Drew in %(count)s guesses each", count)
    if reason is Reason.LEFT and not count:
        return _("Gave up")
    if reason is Reason.TIME and not count:
        return _("Lost on time")
    if reason is Reason.LEFT:
        return ngettext("Gave up after %(count)s guess", "Gave up after %(count)s guesses", count)
    if duel.is_puzzle:
        return ngettext(
            "Not solved after %(count)s guess", "Not solved after %(count)s guesses", count
        )
    if reason is Reason.TIME:
        return ngettext(
            "Lost on time after %(count)s guess", "Lost on time after %(count)s guesses", count
        )
    return ngettext("Lost after %(count)s guess", "Lost after %(count)s guesses", count)


def _won(reason: Reason, count: int, is_solved: bool) -> str:
    if is_solved:
        return ngettext("Won in %(count)s guess", "Won in %(count)s guesses", count)
    return _("Won on time") if reason is Reason.TIME else _("Won by forfeit")


def _won_by_name(reason: Reason, count: int, is_solved: bool) -> str:
    if is_solved:
        return ngettext(
            "%(name)s won in %(count)s guess", "%(name)s won in %(count)s guesses", count
        )
    return _("%(name)s won on time") if reason is Reason.TIME else _("%(name)s won by forfeit")


def _solved(count: int, par: int | None) -> str:
    if par is None:
        return ngettext("Solved in %(count)s guess", "Solved in %(count)s guesses", count)
    if count == par:
        return ngettext(
            "Solved in %(count)s guess, on par", "Solved in %(count)s guesses, on par", count
        )
    if count < par:
        # Translators: par is the number of guesses to beat, and the margin is a bare number.
        return ngettext(
            "Solved in %(count)s guess, %(margin)s under par",
            "Solved in %(count)s guesses, %(margin)s under par",
            count,
        )
    return ngettext(
        "Solved in %(count)s guess, %(margin)s over par",
        "Solved in %(count)s guesses, %(margin)s over par",
        count,
    )
