"""Recording a player's steps, and reading what they have earned.

An ending records only its own game. Games from before an achievement existed are searched when
their player's progress is first read, so an upgrade has no work to do.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from django.db import IntegrityError, transaction

from accounts.lifecycle import lock_player
from achievements.models import Scan, Step
from achievements.plays import Play, counts, plays_in, stored_plays
from achievements.table import ACHIEVEMENTS, Achievement
from games.room.state import Room
from games.room.view_types import Achievement as Announced


@dataclass(frozen=True)
class Progress:
    achievement: Achievement
    # The earliest step with each mark, oldest first, up to the goal.
    steps: dict[str, Step] = field(default_factory=dict)

    @property
    def done(self) -> int:
        return len(self.steps)

    @property
    def is_earned(self) -> bool:
        return self.done == self.achievement.goal

    @property
    def latest(self) -> Step:
        return next(reversed(self.steps.values()))

    def add(self, step: Step) -> bool:
        """Says whether it counted."""
        return not self.is_earned and self.steps.setdefault(step.mark, step) is step


def progress_of(player_id: int | None) -> list[Progress]:
    """Toward every achievement, in the table's order."""
    if player_id is None:
        return _progress_from([])
    steps = Step.objects.filter(player=player_id).order_by("made_at", "pk")
    # One query, for a player who has a step and has been caught up.
    if not (found := list(steps.filter(player__scan__table=_digest()))):
        catch_up(player_id)
        found = list(steps)
    return _progress_from(found)


def earned_in(progress: Iterable[Progress]) -> list[Progress]:
    """The oldest first."""
    return sorted((one for one in progress if one.is_earned), key=lambda one: one.latest.made_at)


def catch_up(player_id: int) -> None:
    """Search a player's stored games, once. The caller must hold no game's lock."""
    if Scan.objects.filter(player=player_id, table=_digest()).exists():
        return
    progress = _progress_from([])
    steps = [step for play in stored_plays(player_id) for step in _advance(progress, play)]
    # They may have signed in or been deleted meanwhile.
    with suppress(IntegrityError), transaction.atomic():
        lock_player(player_id)
        Step.objects.bulk_create(steps, ignore_conflicts=True)
        Scan.objects.update_or_create(player_id=player_id, defaults={"table": _digest()})


def record_ending(room: Room, **kwargs: Any) -> None:
    """Runs in the transaction that ends the game."""
    if not (plays := plays_in([(room, 0), (room, 1)])):
        return
    players = [play.player_id for play in plays]
    stored = list(Step.objects.filter(player__in=players).order_by("made_at", "pk"))
    steps = []
    for play in plays:
        progress = _progress_from(step for step in stored if step.player_id == play.player_id)
        steps += _advance(progress, play)
    Step.objects.bulk_create(steps, ignore_conflicts=True)


def describe(room: Room, seat: int, **kwargs: Any) -> dict[str, list[Announced]]:
    if not counts(room, seat):
        return {}
    earned = earned_in(progress_of(room.seats[seat].player_id))
    here = [one.achievement for one in earned if one.latest.game_code == room.game.code]
    return {
        "achievements": [
            {"key": one.key, "name": str(one.name), "how": str(one.how)} for one in here
        ]
    }


def _progress_from(steps: Iterable[Step]) -> list[Progress]:
    by_key = {achievement.key: Progress(achievement) for achievement in ACHIEVEMENTS}
    for step in steps:
        if step.key in by_key:
            by_key[step.key].add(step)
    return list(by_key.values())


def _advance(progress: list[Progress], play: Play) -> list[Step]:
    """Add a game's steps, and return them unsaved. A player never has more than a goal needs."""
    steps = []
    for one in progress:
        if one.is_earned or not one.achievement.is_advanced_by(play):
            continue
        step = Step(
            player_id=play.player_id,
            key=one.achievement.key,
            mark=str(one.achievement.mark(play)),
            game_code=play.game.code,
            seat_index=play.seat,
            made_at=play.ended_at,
        )
        if one.add(step):
            steps.append(step)
    return steps


def _digest() -> str:
    """Changes with the table's keys and goals, so that stored games are then searched again."""
    return f"{crc32(str(sorted((one.key, one.goal) for one in ACHIEVEMENTS)).encode()):08x}"
