"""Changing a duel's options, which its maker may do until somebody else is bound by them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games import rules
from games.editions import Common
from games.models import TERMS, Secrets
from games.offer import is_offered
from games.refusals import Refusal
from games.room.changes import changing
from games.room.creation import Setup, random_word
from games.room.state import Room
from solver.word_sets import WordSet


def may_change(room: Room, seat: int | None) -> bool:
    if seat != 0 or room.duel.status is not rules.Status.CHOOSING or not room.traits.on_request:
        return False
    if not is_offered(room.game.language):
        return False
    if room.traits.remote:
        return room.is_empty(1) and not room.game.strangers
    return room.duel.needs_secret(0)


def change(code: str, seat: int, setup: Setup) -> None:
    """The room keeps its code, since its link may have been sent already."""
    with changing(code) as room:
        rules.require_open(room.duel)
        if not may_change(room, seat) or (maker := room.seats[seat].player) is None:
            raise Refusal("not_available", _("It is too late to change the options."))
        wanted = setup.game_for(maker, room.now)
        if wanted.terms == room.game.terms:
            return
        room.mark_changed(**{name: getattr(wanted, name) for name in TERMS})
        if wanted.word_set != room.game.word_set:
            room.mark_changed(edition_id=wanted.edition_id)
            room.duel = _in_word_set(room, wanted.word_set)
        room.duel = replace(room.duel, expires_at=wanted.expires_at)
        side = room.duel.sides[seat]
        # A word that the new options forbid is chosen again.
        if wanted.secrets == Secrets.COMMON and side.secret not in Common(wanted):
            room.duel = room.duel.with_side(seat, replace(side, secret=""))


def _in_word_set(room: Room, word_set: WordSet) -> rules.Duel:
    """A word that was dealt is dealt again, and one that was chosen must be chosen again."""
    first, second = (
        replace(side, secret=random_word(word_set) if row.dealt else "")
        for side, row in zip(room.duel.sides, room.seats, strict=True)
    )
    return replace(room.duel, word_set=word_set, sides=(first, second))
