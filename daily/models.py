from datetime import date, datetime

from django.db import models
from django.utils import timezone

from accounts.models import Player
from daily.series import SERIES, Series, in_time, number_of
from games import codes
from games.models import Edition, Game, Guess, language_field
from solver.word_sets import DEFAULT_LENGTH


class Challenge(models.Model):
    """All that makes a day the same for everyone, fixed when it is generated."""

    date = models.DateField()
    rules = models.CharField(max_length=12)
    language = language_field()
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, db_index=False)
    word_to_find = models.CharField(max_length=DEFAULT_LENGTH)
    players_word = models.CharField(max_length=DEFAULT_LENGTH, blank=True)
    computer_moves = models.TextField(blank=True, help_text="In order, separated by spaces.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date", "rules", "language"], name="one_challenge_a_day"
            )
        ]

    def __str__(self) -> str:
        return self.series.labelled(f"No. {self.number}, {self.date}")

    @property
    def number(self) -> int:
        return number_of(self.date)

    @property
    def series(self) -> Series:
        return SERIES[self.rules].in_language(self.language)

    @property
    def has_closed(self) -> bool:
        return timezone.now() > self.series.closes_at(self.date)


class Attempt(models.Model):
    """One player's game of one day. Streaks are worked out from these, and are not stored."""

    challenge = models.ForeignKey(Challenge, on_delete=models.PROTECT, db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    counts_until = models.DateTimeField(null=True, help_text="Empty for a day from the archive.")
    completed_the_day = models.BooleanField(
        default=False, help_text="Played to the end in time, so it counts toward a streak."
    )
    utc_offset = models.DurationField(null=True, help_text="The time zone in which it was begun.")
    tried_elsewhere = models.BooleanField(
        default=False,
        db_default=False,
        help_text="A guess was made in time on a board that gave way to this one at a sign-in.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @staticmethod
    def at(series: Series, day: date) -> models.Q:
        return models.Q(
            challenge__date=day, challenge__rules=series.rules, challenge__language=series.language
        )

    def counts_at(self, moment: datetime) -> bool:
        return in_time(moment, self.counts_until)

    @staticmethod
    def was_tried() -> models.Q:
        """A guess was made while the day counted. Only opening the board is no try."""
        guesses = Guess.objects.filter(
            seat__game=models.OuterRef("game"), made_at__lte=models.OuterRef("counts_until")
        )
        return models.Q(tried_elsewhere=True) | models.Q(models.Exists(guesses))


class Forward(models.Model):
    """The code of an attempt that gave way to another when its player signed in."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH)
    attempt = models.ForeignKey(Attempt, on_delete=models.CASCADE, related_name="forwards")

    def __str__(self) -> str:
        return self.code


class Tally(models.Model):
    """How many ended a day in time with each score, so that its chart never reads the attempts."""

    LOST = 0

    challenge = models.ForeignKey(
        Challenge, on_delete=models.CASCADE, related_name="tallies", db_index=False
    )
    score = models.PositiveSmallIntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "score"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.players} with {self.score}"


class Badge(models.Model):
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="badges", db_index=False
    )
    days = models.PositiveSmallIntegerField()
    earned_at = models.DateTimeField(default=timezone.now)
    celebrated = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "days"], name="badge_earned_once")]

    def __str__(self) -> str:
        return f"{self.days}-day streak"
