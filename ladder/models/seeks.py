"""Who is looking for a game, and who has lately walked out of one."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models

from accounts.models import Player
from games import codes
from games.models import OPEN_STATUSES, Game

# A lapsed seek can be revived for this long, so that a slow page or a restart costs no place.
PLACE_KEPT = timedelta(minutes=2)


class Seeks(models.QuerySet["Seek"]):
    def unpaired(self) -> Self:
        return self.filter(game=None)

    def live(self, now: datetime) -> Self:
        """Those that are being kept alive."""
        return self.unpaired().filter(lapses_at__gt=now)

    def revivable(self, now: datetime) -> Self:
        return self.live(now - PLACE_KEPT)


class Seek(models.Model):
    """A player's latest seek. Its pool and its game change only under the lock on that player."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    rules = models.CharField(max_length=12)
    since = models.DateTimeField()
    lapses_at = models.DateTimeField()
    at_front = models.BooleanField(
        db_default=False,
        default=False,
        help_text="Their last game was called off by its other player.",
    )
    avoid = models.CharField(
        max_length=codes.LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="The code of a game whose other player they do not want to meet again just now.",
    )
    game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )

    objects = Seeks.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["lapses_at"], condition=models.Q(game=None), name="unpaired_seeks")
        ]

    def __str__(self) -> str:
        return f"Seek of player {self.player_id}"

    @property
    def open_game(self) -> Game | None:
        return self.game if self.game and self.game.status in OPEN_STATUSES else None

    def is_live(self, now: datetime) -> bool:
        return self.game_id is None and self.lapses_at > now

    def has_a_place(self, now: datetime) -> bool:
        return self.is_live(now - PLACE_KEPT)


class WalkOut(models.Model):
    """A quick match that a player did not turn up for, or did not stay in."""

    class Kind(models.TextChoices):
        ABSENT = "absent"
        CANCELLED = "cancelled"
        LEFT = "left"
        AWAY = "away"
        STALLED = "stalled"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    at = models.DateTimeField()
    games_since = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="Quick matches played to the end, to make up for it."
    )

    def __str__(self) -> str:
        return f"Walk-out of player {self.player_id}"
