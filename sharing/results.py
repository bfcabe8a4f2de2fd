"""What a shared result says. It is built field by field, and has no word, code or opponent."""

from contextlib import suppress
from dataclasses import dataclass
from string import punctuation
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.names import is_chosen, isolated
from common.wording import colon
from daily.models import Attempt, Forward
from games.emoji import clue_lines
from games.modes import Mode
from games.offer import labelled
from games.refusals import Refusal
from games.room.state import Room
from games.room.view_types import Share
from games.rules import Status
from sharing import links, outcomes

# A game with no guess limit could fill a screen with rows.
MOST_LINES = 10
MOST_COUNTS = 24


@dataclass(frozen=True)
class Result:
    room: Room
    seat: int
    # In a daily.
    attempt: Attempt | None = None

    @property
    def title(self) -> str:
        if self.attempt:
            daily = self.attempt.challenge
            return daily.series.title_of(daily.date)
        game = self.room.game
        return labelled(game.title, game.word_set)

    @property
    def name(self) -> str:
        """The sharer's as it is now, if they chose it. A nickname must not be traced to it."""
        row, traits = self.room.seats[self.seat], self.room.traits
        name = self.room.names[self.seat] or ""
        is_private = row.known_as or self.room.game.race_code or traits.shared_device
        return name if is_chosen(name) and not is_private else ""

    @property
    def is_solved(self) -> bool:
        return self.room.duel.score(self.seat) is not None

    @property
    def outcome(self) -> str:
        return outcomes.in_words(self.room, self.seat)

    @property
    def remarks(self) -> list[str]:
        game, attempt = self.room.game, self.attempt
        is_late = attempt and game.ended_at and not attempt.counts_at(game.ended_at)
        return [
            *([_("hard mode")] if game.hard else []),
            *([_("assisted")] if game.is_assisted else []),
            *([_("archive")] if is_late else []),
        ]

    @property
    def clues(self) -> list[int | str | None]:
        """The last of them. None stands for those that are left out."""
        duel = self.room.duel
        clues = [duel.rules.show(move) for move in duel.sides[self.seat].moves]
        most = MOST_LINES if clues and isinstance(clues[0], str) else MOST_COUNTS
        return [None, *clues[1 - most :]] if len(clues) > most else [*clues]

    @property
    def text(self) -> str:
        """To paste into a chat, above the link. A daily has a shorter one of its own."""
        lines = clue_lines(self.room.duel, self.seat)
        lines = ["…", *lines[1 - MOST_LINES :]] if len(lines) > MOST_LINES else lines
        site = isolated(settings.SITE_NAME)
        heading = [f"{site}{colon()} {self.title}", ", ".join([self.outcome, *self.remarks])]
        return "\n".join(heading + lines)


def _can_be_shared(room: Room) -> bool:
    return room.duel.status is Status.FINISHED and not room.traits.guided


def describe(room: Room, seat: int, **kwargs: Any) -> dict[str, Any]:
    """It asks the database nothing, so it leaves a daily's text to `daily.share`."""
    if not _can_be_shared(room):
        return {}
    share: Share = {"path": links.path_of(room.game.code, seat)}
    if room.game.mode != Mode.DAILY:
        share["text"] = Result(room, seat).text
    return {"share": share}


def find(token: str) -> Result:
    # A sentence's punctuation may be stuck to a link.
    if named := links.read(token.rstrip(punctuation).lower()):
        code, seat = named
        # A guest's daily may have given way to their account's when they signed in.
        kept = Forward.objects.filter(code=code).values_list("attempt__game__code", flat=True)
        with suppress(Refusal):
            room = Room.load(kept.first() or code)
            if _can_be_shared(room):
                attempts = Attempt.objects.select_related("challenge")
                return Result(room, seat, attempts.filter(game=room.game).first())
    raise Refusal(
        "not_found", _("This result is no longer here, or a part of its link is missing.")
    )
