from datetime import timedelta
from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models.functions import Coalesce, Now
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import codes
from games.clock import TimeControl
from games.modes import TRAITS, Mode, Traits, modes_where
from games.offer import needs_naming
from games.rules import CalledOff, Reason, Status
from solver.word_sets import CLASSIC, DEFAULT_LANGUAGE, DEFAULT_LENGTH, LENGTHS, WordSet, word_set

OPEN_STATUSES = (Status.CHOOSING.value, Status.PLAYING.value)
# A game that ended unsolved after fewer guesses than this says nothing about the player.
FEWEST_TELLING_GUESSES = 3
# The fields of a `Game` that its maker chooses.
TERMS = (
    *("language", "length", "rules", "level", "par", "par_follows", "equal_turns", "secrets"),
    *("clock_seconds", "clock_increment", "days", "rated"),
)


def language_field() -> "models.CharField[str, str]":
    """It has no choices, so that a new language needs no migration."""
    return models.CharField(max_length=8, db_default=DEFAULT_LANGUAGE, default=DEFAULT_LANGUAGE)


def length_field() -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(db_default=DEFAULT_LENGTH, default=DEFAULT_LENGTH)


class Edition(models.Model):
    """The dictionary as it stood when a game was made, so that a later one cannot break it."""

    digest = models.CharField(primary_key=True, max_length=16)
    words = models.TextField()

    def __str__(self) -> str:
        return self.digest


class Heartbeat(models.Model):
    """One stretch in which one server could take a move. `games/live/downtime.py` keeps them."""

    beat_at = models.DateTimeField(default=timezone.now)
    downtime = models.DurationField(default=timedelta(0), help_text="All the gaps, added up.")
    up_since = models.DateTimeField(db_default=Now(), help_text="The end of the site's last gap.")
    in_hand = models.JSONField(
        db_default={}, help_text="By game, when the oldest command that is waiting here arrived."
    )

    class Meta:
        # The first stands for the site.
        ordering = ["-downtime", "-beat_at"]

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"


class Secrets(models.TextChoices):
    ANY = "any"
    COMMON = "common"


class Deal(models.TextChoices):
    """How a branch's secret stands to that of the game which it carries on from."""

    SAME = "same"
    # One of several words, of which the old one was one.
    AFRESH = "afresh"
    DIFFERENT = "different"


class Game(models.Model):
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    mode = models.CharField(max_length=12, choices=Mode)
    rules = models.CharField(max_length=12)
    language = language_field()
    length = length_field()
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, db_index=False)
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    par = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The computer's average, or a solo game's score to beat."
    )
    par_follows = models.BooleanField(
        db_default=False, default=False, help_text="The par came from the player's recent results."
    )
    seed = models.BigIntegerField(help_text="Varies the computer's play from game to game.")
    guess_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    hard = models.BooleanField(default=False)
    starter = models.PositiveSmallIntegerField()
    equal_turns = models.BooleanField(db_default=False, default=False)
    secrets = models.CharField(max_length=8, choices=Secrets, db_default="any", default="any")
    clock_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    clock_increment = models.PositiveSmallIntegerField(db_default=0, default=0)
    days = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The time for each move, in a slow game."
    )
    rated = models.BooleanField(db_default=False, default=False)
    strangers = models.BooleanField(
        db_default=False, default=False, help_text="A quick match brought the players together."
    )

    version = models.PositiveIntegerField(default=1)
    status = models.CharField(max_length=12, choices=[(s.value, s.value) for s in Status])
    end_reason = models.CharField(
        max_length=16, blank=True, choices=[(r.value, r.value) for r in Reason]
    )
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch_code = models.CharField(max_length=codes.LENGTH, blank=True)
    rematch_of = models.CharField(max_length=codes.LENGTH, blank=True)
    rematch_asked_by = models.PositiveSmallIntegerField(null=True, blank=True)
    asked_by = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat that offered this challenge or rematch."
    )
    hints = models.JSONField(
        null=True,
        blank=True,
        help_text="Those given, as findings to put into words. Older games have the English text.",
    )
    branch_of = models.CharField(
        max_length=codes.LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="The game that this one carries on from.",
    )
    branch_at = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many of that game's guesses it began with."
    )
    branch_seat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat of that game whose guesses they were."
    )
    branch_deal = models.CharField(
        max_length=12,
        choices=Deal,
        blank=True,
        db_default="",
        default="",
        help_text="Whether it has that game's secret.",
    )
    continuation_code = models.CharField(
        max_length=codes.LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="The branch in which the loser kept solving.",
    )
    race_code = models.CharField(
        max_length=codes.LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="The race or quiz of which this is a board, or a second try of one.",
    )
    sealed = models.BooleanField(
        db_default=False, default=False, help_text="Its end shows the word only to a solver."
    )

    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    turn_started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    time_left = models.JSONField(
        null=True,
        blank=True,
        help_text="Each seat's milliseconds as the turn began, once the clock has started.",
    )
    deadline_at = models.DateTimeField(
        null=True, blank=True, help_text="When the time to move, or to begin, runs out."
    )
    downtime = models.DurationField(
        null=True, blank=True, help_text="The heartbeat's total, as the deadline allows for it."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["expires_at"],
                condition=models.Q(status__in=OPEN_STATUSES),
                name="open_games_by_expiry",
            ),
            models.Index(
                fields=["deadline_at"],
                condition=models.Q(deadline_at__isnull=False),
                name="games_by_deadline",
            ),
            # With `days` first, or SQLite would prefer the index above.
            models.Index(
                fields=["days", "deadline_at"],
                condition=models.Q(deadline_at__isnull=False, days=None),
                name="games_against_the_clock",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/g/{self.code}"

    @property
    def traits(self) -> Traits:
        return TRAITS[self.mode]

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language, self.length)

    @property
    def title(self) -> str:
        if self.branch_of:
            return _("Second try")
        if self.is_quick_match and not self.days:
            return _("Quick match")
        if self.days:
            return _("Slow game")
        if self.par:
            # Translators: as in golf, par is the number of guesses to beat.
            title = _("Solo, par %(par)s") if self.traits.solo else _("Even match, par %(par)s")
            return title % {"par": self.par}
        return str(self.traits.title) % {"level": self.level}

    @property
    def is_assisted(self) -> bool:
        return bool(self.hints)

    @property
    def is_quick_match(self) -> bool:
        return self.strangers and not self.rematch_of

    @property
    def is_plain(self) -> bool:
        """With the classic words, and no option but its clues."""
        is_fairer = self.equal_turns or self.secrets != Secrets.ANY
        return not (is_fairer or self.clock_seconds or self.days) and self.word_set == CLASSIC

    @property
    def has_terms(self) -> bool:
        """Whether it has an option that its players should read before they begin."""
        return not self.is_plain or needs_naming(self.word_set)

    @property
    def terms(self) -> str:
        """Differs whenever an option does."""
        return " ".join(str(getattr(self, name)) for name in TERMS)

    @property
    def is_challenge(self) -> bool:
        return self.asked_by is not None and not self.rematch_of

    @property
    def move_time(self) -> timedelta | None:
        return timedelta(days=self.days) if self.days else None

    @property
    def time_control(self) -> TimeControl | None:
        return TimeControl(self.clock_seconds, self.clock_increment) if self.clock_seconds else None


class Seats(models.QuerySet["Seat"]):
    def in_word_set(self, word_set: WordSet) -> Self:
        return self.filter(game__language=word_set.language.code, game__length=word_set.length)

    def unaided(self, rules: str) -> Self:
        """Those of finished games that were all their player's own work, the latest first.

        Each has `made`, its number of guesses. A race's or a quiz's board is left out, as it may
        be sealed, or have had a hint.
        """
        modes = modes_where(lambda t: not (t.shared_device or t.guided or t.raced or t.quizzed))
        guesses = Guess.objects.filter(seat=models.OuterRef("pk")).order_by("-number")
        made = Coalesce("score", models.Subquery(guesses.values("number")[:1]))
        return (
            self.annotate(made=made)
            .filter(
                models.Q(score__isnull=False) | models.Q(made__gte=FEWEST_TELLING_GUESSES),
                game__mode__in=modes,
                game__status=Status.FINISHED,
                game__rules=rules,
                game__hints__isnull=True,
                game__branch_of="",
            )
            .order_by("-game__ended_at", "-pk")
        )


class Seat(models.Model):
    """Every game has two from the start. In a game for one device, seat 0 has the player."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="seats"
    )
    known_as = models.TextField(
        blank=True,
        db_default="",
        default="",
        help_text="Shown in place of the player's name, to someone who knows them by another.",
    )
    secret = models.CharField(max_length=LENGTHS[-1], blank=True)
    spelling = models.TextField(
        blank=True, db_default="", default="", help_text="The secret as its setter wrote it."
    )
    dealt = models.BooleanField(
        db_default=False,
        default=False,
        help_text="The site chose the secret, from the everyday words.",
    )
    script = models.TextField(blank=True, help_text="The computer's moves, where they are fixed.")
    takes_turns = models.BooleanField(default=True)
    arrived_at = models.DateTimeField(
        null=True, blank=True, help_text="When the player was first present after the second lock."
    )
    called_off = models.CharField(
        max_length=8,
        blank=True,
        db_default="",
        default="",
        choices=[(how.value, how.value) for how in CalledOff],
        help_text="How this player called the game off, if they did.",
    )
    unseen = models.BooleanField(
        db_default=False, default=False, help_text="The player has yet to see how the game ended."
    )
    gave_kudos = models.BooleanField(default=False)
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    skill = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The review's figure, once it has been worked out."
    )

    objects = Seats.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_seat_per_side"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
            models.CheckConstraint(condition=models.Q(index__lte=1), name="two_seats"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.index} of game {self.game_id}"

    @property
    def name(self) -> str | None:
        return self.known_as or (self.player.name if self.player else None)


class Presence(models.Model):
    """Where a seat's player was last seen. With no constraints, a write waits for no other row."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, db_constraint=False)
    server = models.ForeignKey(
        Heartbeat, models.DO_NOTHING, null=True, db_constraint=False, db_index=False
    )
    socket = models.TextField(null=True, help_text="The name of an open one.")  # noqa: DJ001
    looking = models.BooleanField(help_text="That socket's page is not in the background.")
    seen_at = models.DateTimeField(null=True, help_text="Empty while that socket is open.")
    polled_at = models.DateTimeField(null=True)
    time_lost = models.DurationField(help_text="To their servers' outages and delays, in all.")

    def __str__(self) -> str:
        return f"Presence in seat {self.pk}"


class Notes(models.Model):
    """A seat's private marks and draft, so that they reach its player's other devices."""

    seat = models.OneToOneField(Seat, on_delete=models.CASCADE, primary_key=True)
    pad = models.JSONField(null=True)
    revision = models.PositiveIntegerField(default=0)
    writers = models.JSONField(
        default=list, help_text="The latest few devices, each with the last revision that it saved."
    )
    saved_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "notes"

    def __str__(self) -> str:
        return f"Notes of seat {self.pk}"


class Guess(models.Model):
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="guesses", db_index=False)
    number = models.PositiveSmallIntegerField()
    word = models.CharField(max_length=LENGTHS[-1])
    clue = models.PositiveSmallIntegerField(help_text="As the game's rule set encodes it.")
    made_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "guesses"
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_guess_per_turn"),
            models.UniqueConstraint(fields=["seat", "word"], name="no_repeated_guess"),
        ]

    def __str__(self) -> str:
        return f"Guess {self.number} of seat {self.seat_id}"


class WordRuling(models.Model):
    """A word that players have flagged or an admin has ruled on, and what was decided."""

    class Kind(models.TextChoices):
        REFUSED = "refused", "Real word"
        DEALT = "dealt", "Bad secret"

    class Ruling(models.TextChoices):
        OPEN = "open", "Undecided"
        ACCEPTED = "accepted", "Accepted as a guess"
        STOPPED = "stopped", "No longer dealt"
        DISMISSED = "dismissed", "Dismissed"

    # A serial number would tell an admin who rules on a live secret that it had been flagged.
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    language = language_field()
    word = models.CharField(max_length=LENGTHS[-1])
    kind = models.CharField(max_length=8, choices=Kind)
    ruling = models.CharField(max_length=12, choices=Ruling, default=Ruling.OPEN)

    class Meta:
        verbose_name = "word"
        constraints = [
            models.UniqueConstraint(fields=["language", "word", "kind"], name="one_ruling_a_word")
        ]
        indexes = [models.Index(fields=["ruling", "language"], name="words_by_ruling")]

    def __str__(self) -> str:
        return f"{self.word.upper()} ({self.language})"


class WordVote(models.Model):
    """One player's flag on a word. The admin is not told of it while the word is a live secret."""

    about = models.ForeignKey(
        WordRuling, on_delete=models.CASCADE, related_name="votes", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="word_votes")
    created_at = models.DateTimeField(default=timezone.now)
    counts_from = models.DateTimeField(help_text="When the word's daily or quiz closes.")
    race_code = models.CharField(
        max_length=codes.LENGTH, blank=True, help_text="It waits while this race has open boards."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["about", "player"], name="one_vote_a_word")]

    def __str__(self) -> str:
        return f"Word vote {self.pk}"
