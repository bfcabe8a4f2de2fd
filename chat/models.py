from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import isolated
from common.wording import wait_in_words
from games import codes
from games.models import Edition, Game, Seat

# How long a warning, or the lifting of a sanction, goes on being shown to the player.
WARNING_SHOWN_FOR = timedelta(days=7)


class Message(models.Model):
    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="messages", db_index=False
    )
    # Deleting oneself must not take away what the other player may want to report.
    author = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="messages"
    )
    seat = models.PositiveSmallIntegerField()
    text = models.TextField(help_text="As the players see it.")
    original = models.TextField(help_text="Unmasked, for reports.")
    retry_key = models.CharField(max_length=40, blank=True)
    hidden = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["game", "id"], name="lines_in_order")]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Revision(models.Model):
    """How often a seat's chat has changed other than by a new line. With no row, it never has.

    It is the seat's and not the room's, or it would tell the opponent of a mute or a block.
    """

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")
    number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Revision {self.number} of the chat of seat {self.pk}"


class RoomMute(models.Model):
    """This seat hears nothing from the other."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE)

    def __str__(self) -> str:
        return f"Mute by seat {self.pk}"


class Consent(models.Model):
    """Whether a player will type freely with a stranger, in this seat's game and its rematches."""

    class Offer(models.TextChoices):
        """Only a player's first yes is shown to the other, so that it cannot be used to pester."""

        UNUSED = "unused"
        STANDING = "standing"
        SPENT = "spent"

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="consents")
    agrees = models.BooleanField()
    offer = models.CharField(max_length=8, choices=Offer)

    def __str__(self) -> str:
        return f"Consent of seat {self.pk}"


class ChatOff(models.Model):
    """This player neither hears nor sends chat, in any room."""

    player = models.OneToOneField(Player, primary_key=True, on_delete=models.CASCADE)

    def __str__(self) -> str:
        return f"Chat off for player {self.pk}"


class Block(models.Model):
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="blocked_by")
    known_as = models.TextField(
        blank=True,
        db_default="",
        default="",
        help_text="The nickname that was blocked, where the player's own name was not shown.",
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"Block {self.pk}"

    @property
    def name(self) -> str:
        return self.known_as or self.blocked.name


class Report(models.Model):
    """It holds copies, so that it outlives the room and both players."""

    class Status(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"

    class Kind(models.TextChoices):
        CONDUCT = "conduct"
        SOLVER = "solver", "Using a solver"
        NAME = "name", "A name"
        WORDS = "words", "Words that a player set"

    kind = models.CharField(
        max_length=12, choices=Kind, default=Kind.CONDUCT, db_default=Kind.CONDUCT
    )
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField("reported at", default=timezone.now)
    # Or a group's, or a word list's.
    room_code = models.CharField(max_length=2 * codes.LENGTH, db_index=True)
    reporter = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="reports_made"
    )
    reported = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="reports_received"
    )
    reporter_name = models.TextField("reporter")
    reported_name = models.TextField("reported player")
    reason = models.TextField(blank=True)
    retry_key = models.CharField(max_length=40, blank=True)
    words = models.JSONField(help_text="Each side's guesses, and its secret if that was revealed.")
    name = models.TextField(
        blank=True,
        db_default="",
        default="",
        help_text="The nickname or club's name that was reported.",
    )
    text = models.TextField(
        blank=True,
        db_default="",
        default="",
        help_text="The title, words and hints that were reported. Never shown to the reporter.",
    )

    class Meta:
        default_permissions = ["view"]
        permissions = [("judge_report", "Can judge reports and sanction players")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def summary(self) -> str:
        if self.kind == self.Kind.CONDUCT:
            return self.reason
        what = f"The name “{isolated(self.name)}”" if self.name else self.get_kind_display()
        return f"{what}. {self.reason}".strip()

    @property
    def taking_away(self) -> str:
        """What upholding it does, where it is not about lines of chat."""
        if self.kind == self.Kind.WORDS:
            return "Take the words away"
        return "Take the name away" if self.name else ""


class CopiedLine(models.Model):
    report = models.ForeignKey(Report, on_delete=models.CASCADE, related_name="lines")
    message_id = models.BigIntegerField()
    by_reported = models.BooleanField()
    text = models.TextField()
    sent_at = models.DateTimeField()
    pointed_at = models.BooleanField()

    class Meta:
        ordering = ["message_id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"Copy of message {self.message_id}"


class CopiedGame(models.Model):
    """The reported player's side of a finished game, with all that is needed to review it."""

    class Result(models.TextChoices):
        WON = "won"
        DRAWN = "drawn", "Drew"
        LOST = "lost"

    report = models.ForeignKey(Report, on_delete=models.CASCADE, related_name="games")
    code = models.CharField(max_length=codes.LENGTH)
    edition = models.ForeignKey(Edition, on_delete=models.PROTECT, related_name="+", db_index=False)
    rated = models.BooleanField()
    ended_at = models.DateTimeField()
    result = models.CharField(max_length=5, choices=Result)
    case = models.JSONField(help_text="What the analyst is given.")
    skill = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The review's figure, once it has been worked out."
    )

    class Meta:
        ordering = ["-ended_at", "-pk"]
        default_permissions = []

    def __str__(self) -> str:
        return f"Copy of game {self.code}"

    @property
    def guesses(self) -> list[str]:
        return [word for word, _clue in self.case["moves"]]


def _running_at(moment: datetime | F) -> Q:
    lasting = Q(action__in=[Decision.Action.MUTE, Decision.Action.SUSPEND, Decision.Action.UNRANK])
    return lasting & (Q(until=None) | Q(until__gt=moment))


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self) -> "DecisionQuerySet":
        return self.filter(undone_by=None).exclude(action=Decision.Action.UNDO)

    def in_force(self) -> "DecisionQuerySet":
        """The sanctions that bind or are shown to a player now, the latest first."""
        now = timezone.now()
        warning = Q(action=Decision.Action.WARN, made_at__gt=now - WARNING_SHOWN_FOR)
        return self.filter(_running_at(now) | warning, undone_by=None).order_by("-pk")

    def lately_lifted(self) -> "DecisionQuerySet":
        """The sanctions that were undone a short while ago, before they had run their course."""
        running = _running_at(F("undone_by__made_at"))
        lately = Q(undone_by__made_at__gt=timezone.now() - WARNING_SHOWN_FOR)
        return self.filter(running | Q(action=Decision.Action.WARN), lately).order_by("-pk")


class Decision(models.Model):
    """What a moderator did. It is never edited: an undo is a decision of its own."""

    class Action(models.TextChoices):
        DISMISS = "dismiss"
        HIDE = "hide", "Hide the line"
        WARN = "warn"
        MUTE = "mute"
        SUSPEND = "suspend"
        UNRANK = "unrank", "Take off the ladder"
        UNDO = "undo"

    report = models.ForeignKey(Report, on_delete=models.CASCADE, related_name="decisions")
    action = models.CharField(max_length=12, choices=Action)
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="sanctions"
    )
    hidden_messages = models.JSONField(default=list, blank=True, help_text="Their ids.")
    until = models.DateTimeField(null=True, blank=True)
    undoes = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.CASCADE, related_name="undone_by"
    )
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL)
    moderator_name = models.CharField("by", max_length=150)
    why = models.TextField()
    made_at = models.DateTimeField("when", default=timezone.now)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.label} on report {self.report_id}"

    @property
    def label(self) -> str:
        takes_away = self.action == self.Action.HIDE and not self.hidden_messages
        return self.report.taking_away if takes_away else self.get_action_display()

    @property
    def notice(self) -> str:
        """What the sanctioned player is told. It names neither the reporter nor the moderator."""
        sentences = self._sanction_in_words()
        sentences.append(_("Reason: %(reason)s") % {"reason": self.why})
        if settings.CONTACT and self.action == self.Action.SUSPEND:
            appeal = _("(If that is a mistake, tell us at %(contact)s)")
            sentences.append(appeal % {"contact": settings.CONTACT})
        return " ".join(sentences)

    def _sanction_in_words(self) -> list[str]:
        match self.action:
            case self.Action.MUTE:
                what = _("A moderator has muted you.")
            case self.Action.SUSPEND:
                what = _("A moderator has suspended you from online games and chat.")
            case self.Action.UNRANK:
                what = _("A moderator has taken you off the ladder and out of rated games.")
            case _:
                return [_("A moderator has warned you.")]
        if self.until is None:
            # Translators: "this" is what a moderator has done, such as muting the reader.
            return [what, _("This lasts until further notice.")]
        # A wait is true in every time zone, and a socket's player has told us none.
        wait = wait_in_words(self.until - timezone.now())
        # Translators: "this" is what a moderator has done, such as muting the reader.
        return [what, _("This ends in %(wait)s.") % {"wait": wait}]
