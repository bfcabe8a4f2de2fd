"""Chat among strangers: quick phrases, until both players agree to type freely."""

from dataclasses import dataclass
from typing import Self, TypedDict

from django.db import connection
from django.utils.translation import gettext as _

from chat import phrases
from chat.models import Consent
from games.refusals import Refusal
from games.room.state import Room

Offer = Consent.Offer

# The ORM cannot follow a chain of any length in one query.
_FIRST_GAME = """
    WITH RECURSIVE run AS (
        SELECT id, code, rematch_of FROM games_game WHERE id = %s
        UNION ALL
        SELECT earlier.id, earlier.code, earlier.rematch_of
        FROM games_game earlier JOIN run ON earlier.code = run.rematch_of
    )
    SELECT code FROM run ORDER BY id LIMIT 1
"""


class FreeText(TypedDict):
    open: bool
    agreed: bool
    # The id of the opponent's offer, until it is answered or taken back.
    offer: int | None


def first_game_of(room: Room) -> str:
    """The code of the game in which the pair met. Its seats hold their answers for each rematch."""
    if not room.game.rematch_of:
        return room.game.code
    with connection.cursor() as rows:
        rows.execute(_FIRST_GAME, [room.game.pk])
        found = rows.fetchone()
    return str(found[0]) if found else room.game.code


@dataclass(frozen=True)
class Agreement:
    # By seat. A player who has never answered has none.
    answers: dict[int, Consent]

    @classmethod
    def of(cls, room: Room) -> Self:
        answers = Consent.objects.filter(seat__game__code=first_game_of(room))
        return cls({answer.seat.index: answer for answer in answers.select_related("seat")})

    def has_agreed(self, seat: int) -> bool:
        return seat in self.answers and self.answers[seat].agrees

    @property
    def is_open(self) -> bool:
        return self.has_agreed(0) and self.has_agreed(1)

    def offer_after(self, seat: int, *, agrees: bool) -> Offer:
        """What becomes of this seat's one offer when it gives this answer."""
        offer = Offer(self.answers[seat].offer) if seat in self.answers else Offer.UNUSED
        if agrees == self.has_agreed(seat):
            return offer
        is_asking = offer is Offer.UNUSED and not self.has_agreed(1 - seat)
        return Offer.STANDING if is_asking else Offer.SPENT

    def shown_to(self, seat: int, *, listening: bool = True) -> FreeText:
        """A no looks the same as no answer, so an offer cannot be used to find out about a mute."""
        theirs = self.answers.get(1 - seat)
        offer = theirs.pk if listening and theirs and theirs.offer == Offer.STANDING else None
        return FreeText(open=self.is_open, agreed=self.has_agreed(seat), offer=offer)


def require_typing(room: Room) -> None:
    if room.chat == "phrases":
        message = _("This site has only quick phrases: %(phrases)s.")
        raise Refusal("phrases_only", message % {"phrases": phrases.quoted()})


def require_sayable(room: Room, seat: int, text: str) -> None:
    if text in phrases.PHRASES:
        return
    require_typing(room)
    if not room.game.strangers:
        return
    agreement = Agreement.of(room)
    if agreement.is_open:
        return
    if agreement.has_agreed(seat):
        message = _(
            "Your opponent has not agreed to type freely. "
            "Until they do, send a quick phrase: %(phrases)s."
        )
    else:
        message = _(
            "You can type freely once you have both agreed to. "
            "Agree first or, for now, send a quick phrase: %(phrases)s."
        )
    raise Refusal("phrases_only", message % {"phrases": phrases.quoted()})
