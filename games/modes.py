"""The ways to play, and how they differ. Other code asks for a trait, not for a mode's name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy, pgettext_lazy

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class Mode(TextChoices):
    ONLINE = "online"
    COMPUTER = "computer"
    LOCAL = "local", "Pass & Play"
    DAILY = "daily"
    SOLO = "solo"
    LESSON = "lesson"
    RACE = "race"
    QUIZ = "quiz"


@dataclass(frozen=True, kw_only=True)
class Traits:
    # What pages call such a game, unless `Game.title` knows better. It may name the `%(level)s`.
    title: "Text"
    # Whoever has the code may take the second seat.
    joinable: bool = False
    # Two people play on devices of their own, so either can be away and lose to a claim.
    remote: bool = False
    # One browser plays both seats, and is shown neither secret before the end.
    shared_device: bool = False
    # The computer picks a word, and works out its guesses at the game's level or par.
    has_levels: bool = False
    # The player is given a random word to find, and nobody guesses back.
    solo: bool = False
    # The page leads the player through the game, a step at a time.
    guided: bool = False
    # One of many boards with the same word. They share a deadline, which the race sets.
    raced: bool = False
    # One of many boards with a word that somebody set, each played in its own time.
    quizzed: bool = False
    hints: bool = False
    chat: bool = False
    # A result counts as a win or a loss on the players' profiles, and pays karma.
    on_record: bool = False
    rematch: bool = True
    # The room closes after the setting ROOM_LIFETIME.
    expires: bool = True
    # `POST /api/games` and the home page's forms can start one.
    on_request: bool = True

    @cached_property
    def flags(self) -> dict[str, bool]:
        return {name: value for name, value in vars(self).items() if isinstance(value, bool)}


TRAITS: dict[str, Traits] = {
    Mode.ONLINE: Traits(
        title=gettext_lazy("Online duel"), joinable=True, remote=True, chat=True, on_record=True
    ),
    Mode.COMPUTER: Traits(
        title=gettext_lazy("Computer, level %(level)s"), has_levels=True, hints=True
    ),
    Mode.LOCAL: Traits(title=gettext_lazy("Pass & Play"), shared_device=True),
    Mode.DAILY: Traits(
        title=pgettext_lazy("kind of game", "Daily"), rematch=False, expires=False, on_request=False
    ),
    Mode.SOLO: Traits(title=gettext_lazy("Colours practice"), solo=True, hints=True),
    Mode.LESSON: Traits(
        title=gettext_lazy("Guided game"), guided=True, rematch=False, on_request=False
    ),
    Mode.RACE: Traits(
        title=pgettext_lazy("kind of game", "Race"),
        raced=True,
        rematch=False,
        expires=False,
        on_request=False,
    ),
    Mode.QUIZ: Traits(
        title=pgettext_lazy("kind of game", "Quiz"),
        quizzed=True,
        rematch=False,
        expires=False,
        on_request=False,
    ),
}


def modes_where(test: Callable[[Traits], bool]) -> list[str]:
    """The modes whose traits pass a test, for use in a query."""
    return [str(mode) for mode, traits in TRAITS.items() if test(traits)]
