"""Keeping a seat's private notes and draft. Only its own player is ever given them."""

from datetime import timedelta
from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from accounts.signals import Collect
from games.models import OPEN_STATUSES, Notes, Seat
from games.refusals import Refusal
from games.room.changes import lock_games_of
from solver.word_sets import WordSet

KEPT = timedelta(days=90)
MOST_WRITERS = 10

Letter = Annotated[str, msgspec.Meta(min_length=1, max_length=1)]
Letters = Annotated[list[Letter], msgspec.Meta(max_length=64)]


class Piece(msgspec.Struct):
    letter: Letter
    extra: bool = False


class Pad(msgspec.Struct, rename="camel"):
    """As `Pad` in static/js/room/types.d.ts."""

    noted: Letters = []
    crossed: Letters = []
    slots: Annotated[list[Piece | None], msgspec.Meta(max_length=64)] = []
    orders_open: bool = False
    frame: str = ""
    typed: str = ""

    def check(self, word_set: WordSet) -> None:
        letters, length = set(word_set.alphabet), word_set.length
        fits = {
            "noted": letters.issuperset(self.noted),
            "crossed": letters.issuperset(self.crossed),
            "slots": letters.issuperset(piece.letter for piece in self.slots if piece),
            "frame": len(self.frame) in {0, length} and set(self.frame) <= letters | {"_"},
            "typed": len(self.typed) <= length and letters.issuperset(self.typed),
        }
        for field, is_fit in fits.items():
            if not is_fit:
                message = f"`pad.{field}` must suit this game's `alphabet` and `length`."
                raise Refusal("bad_request", message)


def read(seat: Seat) -> Notes:
    return Notes.objects.filter(seat=seat).first() or Notes(seat=seat)


@transaction.atomic
def save(seat: Seat, pad: Pad, after: int, device: str) -> tuple[Notes, bool]:
    """Only on top of revision `after`, so that a device which is behind overwrites nothing."""
    lock_games_of(Seat.objects.filter(pk=seat.pk))
    notes = read(seat)
    if notes.revision != after:
        return notes, False
    notes.pad, notes.revision, notes.saved_at = msgspec.to_builtins(pad), after + 1, timezone.now()
    others = [writer for writer in notes.writers if writer[0] != device]
    notes.writers = [*others, [device, notes.revision]][-MOST_WRITERS:]
    notes.save()
    return notes, True


def export(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    theirs = Notes.objects.filter(seat__player=player).order_by("pk")
    return {"notes": collect(theirs.values("pad", room=F("seat__game__code")).iterator())}


def delete_old() -> int:
    old = Notes.objects.filter(saved_at__lt=timezone.now() - KEPT)
    return old.exclude(seat__game__status__in=OPEN_STATUSES).delete()[0]
