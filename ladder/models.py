"""Ratings and the ledger of their changes; who seeks a game, and who has walked out of one."""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.db import models

from accounts.models import Player
from games import codes
from games.models import OPEN_STATUSES, Game, Seat, language_field
from games.offer import is_offered, offered_languages
from ladder import glicko
from ladder.glicko import Estimate
from solver.word_sets import DEFAULT_LANGUAGE

# Each whole one of these without a game is a rating period of absence.
IDLE_PERIOD = timedelta(days=1)
# A rating with a greater deviation is provisional. `Rating.settled_until` is stored for the
# leaderboard's index, so a change to either of these two needs a data migration.
SETTLED_DEVIATION = 110
# A lapsed seek can be revived for this long, so that a slow page or a restart costs no place.
PLACE_KEPT = timedelta(minutes=2)


def is_provisional(deviation: float) -> bool:
    return deviation > SETTLED_DEVIATION


class RatingQuerySet(models.QuerySet["Rating"]):
    def played(self) -> Self:
        """A row is made in order to be locked, so it may have no game yet."""
        return self.filter(games__gt=0)


class Rating(models.Model):
    """A player's rating in one rule set, as their last game left it. Read it through `at`."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="ratings", db_index=False
    )
    rules = models.CharField(max_length=12)
    rating = models.FloatField(default=glicko.FIRST_RATING, db_default=glicko.FIRST_RATING)
    deviation = models.FloatField(default=glicko.FIRST_DEVIATION, db_default=glicko.FIRST_DEVIATION)
    volatility = models.FloatField(
        default=glicko.FIRST_VOLATILITY, db_default=glicko.FIRST_VOLATILITY
    )
    games = models.PositiveIntegerField(default=0, db_default=0)
    played_at = models.DateTimeField(null=True, blank=True)
    settled_until = models.DateTimeField(
        null=True, blank=True, help_text="When absence makes it provisional."
    )

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules"], name="one_rating_per_rule_set")
        ]
        indexes = [
            # It has every column that the leaderboard filters on, so a place is counted from it.
            models.Index(
                fields=["rules", "-rating", "player", "settled_until", "played_at"],
                name="ratings_best_first",
            )
        ]

    def __str__(self) -> str:
        return f"{self.rating:.0f} with {self.rules}"

    def at(self, moment: datetime) -> Estimate:
        """With the deviation that absence has added by then."""
        idle = max(0, (moment - self.played_at) // IDLE_PERIOD) if self.played_at else 0
        return glicko.after_absence(Estimate(self.rating, self.deviation, self.volatility), idle)

    def add_game(self, after: Estimate, moment: datetime) -> None:
        self.rating, self.deviation = after.rating, after.deviation
        self.volatility = after.volatility
        self.games += 1
        self.played_at = moment
        periods = glicko.periods_to_pass(after, SETTLED_DEVIATION)
        self.settled_until = moment + periods * IDLE_PERIOD if periods else None


class Uncounted(models.TextChoices):
    """Why a rated game leaves a player's rating as it was."""

    NO_RESULT = "no_result", "Cancelled or expired"
    TOO_SHORT = "too_short", "Ended before each had guessed"
    PAIR_LIMIT = "pair_limit", "Past the pair's games for the day"
    UNRANKED = "unranked", "The player was off the ladder"
    SPARED = "spared", "The opponent was off the ladder"


class RatingEntry(models.Model):
    """What one rated game did to one player's rating. It is unique, so a game counts once."""

    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="rating_entries", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="rating_entries")
    before = models.FloatField()
    after = models.FloatField()
    deviation = models.FloatField(help_text="After the game.")
    uncounted = models.CharField(
        max_length=12, blank=True, default="", db_default="", choices=Uncounted
    )
    made_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "rating ledger"
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="game_rated_once")]

    def __str__(self) -> str:
        return f"{self.before:.0f} to {self.after:.0f}"

    @property
    def change(self) -> int | None:
        """Between the whole numbers that the player saw, so that they add up."""
        return None if self.uncounted else round(self.after) - round(self.before)


class Exclusion(models.Model):
    """Why a player is not on the leaderboard, whatever their rating. Most players have no row."""

    class Cause(models.TextChoices):
        OPTED_OUT = "opted_out", "Chose not to be listed"
        UNRANKED = "unranked", "Taken off the ladder by a moderator"

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="ladder_exclusions", db_index=False
    )
    cause = models.CharField(max_length=12, choices=Cause)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "cause"], name="excluded_once")]

    def __str__(self) -> str:
        return self.get_cause_display()


class Pool(NamedTuple):
    """What two players must both want. A seek, a slow seek and a game each have these fields."""

    rules: str
    language: str = DEFAULT_LANGUAGE


def _is_waiting(now: datetime) -> models.Q:
    """A seek in a language that is no longer on offer is as good as lapsed."""
    return models.Q(game=None, lapses_at__gt=now, language__in=[*offered_languages()])


class SeekQuerySet(models.QuerySet["Seek"]):
    def unpaired(self) -> Self:
        return self.filter(game=None)

    def live(self, now: datetime) -> Self:
        """Those that are being kept alive."""
        return self.filter(_is_waiting(now))

    def revivable(self, now: datetime) -> Self:
        return self.live(now - PLACE_KEPT)


class Seek(models.Model):
    """A player's latest seek. Its pool and its game change only under the lock on that player."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    rules = models.CharField(max_length=12)
    language = language_field()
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

    objects = SeekQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["lapses_at"], condition=models.Q(game=None), name="unpaired_seeks")
        ]

    def __str__(self) -> str:
        return f"Seek of player {self.player_id}"

    @property
    def pool(self) -> Pool:
        return Pool(self.rules, self.language)

    @property
    def open_game(self) -> Game | None:
        return self.game if self.game and self.game.status in OPEN_STATUSES else None

    def is_live(self, now: datetime) -> bool:
        return self.game_id is None and self.lapses_at > now and is_offered(self.language)

    def has_a_place(self, now: datetime) -> bool:
        return self.is_live(now - PLACE_KEPT)


class SlowSeekQuerySet(models.QuerySet["SlowSeek"]):
    def waiting(self, now: datetime) -> Self:
        return self.filter(_is_waiting(now))

    def standing(self, now: datetime) -> Self:
        """Those that wait, and those whose game is open. Each says if its player `has_word` there.

        A game that needs that word comes first, then those that wait, the oldest first.
        """
        words = Seat.objects.filter(game=models.OuterRef("game"), player=models.OuterRef("player"))
        in_play = models.Q(game__status__in=OPEN_STATUSES) & (
            models.Q(game__expires_at=None) | models.Q(game__expires_at__gt=now)
        )
        return (
            self.filter(_is_waiting(now) | in_play)
            .annotate(has_word=models.Exists(words.exclude(secret="")))
            .select_related("game")
            .order_by("has_word", models.F("game").desc(nulls_last=True), "since", "pk")
        )


class SlowSeek(models.Model):
    """A slow game that a player has left open, or taken. It changes only under their lock."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    rules = models.CharField(max_length=12)
    language = language_field()
    days = models.PositiveSmallIntegerField()
    since = models.DateTimeField()
    lapses_at = models.DateTimeField()
    avoid = models.CharField(
        max_length=codes.LENGTH,
        blank=True,
        help_text="The code of a game whose other player is not to be offered this one.",
    )
    game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )

    objects = SlowSeekQuerySet.as_manager()
    has_word = False

    def __str__(self) -> str:
        return f"Slow seek of player {self.player_id}"

    @property
    def pool(self) -> Pool:
        return Pool(self.rules, self.language)

    @property
    def terms(self) -> tuple[Pool, int]:
        return self.pool, self.days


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
