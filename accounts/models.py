from datetime import date

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.names import friendly_name


def today() -> date:
    return timezone.now().date()


class User(AbstractUser):
    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_any_case")]


class FormerName(models.Model):
    """A username that its owner gave up. Its date times the next change, and the name's hold."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    given_up_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-given_up_at", "-pk"]
        indexes = [models.Index(Lower("name"), name="former_name_any_case")]

    def __str__(self) -> str:
        return self.name


class Challengers(models.TextChoices):
    """Who may challenge a player. Each includes those below it."""

    ANYONE = "anyone", pgettext_lazy("who may challenge me", "Anyone")
    ACCOUNTS = "accounts", gettext_lazy("Players with an account, and people I have played")
    PLAYED = "played", gettext_lazy("Only people I have played")
    NOBODY = "nobody", pgettext_lazy("who may challenge me", "Nobody")

    @classmethod
    def on_offer(cls) -> list[tuple[str, str]]:
        """The choices, in words that are true of this site."""
        among_friends = {
            cls.ANYONE.value: _("Friends, and anyone in my clubs"),
            cls.ACCOUNTS.value: _("Those in my clubs with an account, and friends I have played"),
            cls.PLAYED.value: _("Only friends I have played"),
        }
        usual = {value: str(label) for value, label in cls.choices}
        return list((usual | ({} if settings.STRANGERS else among_friends)).items())


class Player(models.Model):
    """Whoever sits in a seat. A guest is a player without a user."""

    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.CASCADE)
    guest_name = models.TextField(default=friendly_name)  # Empty for an account.
    challengers = models.CharField(
        max_length=8, choices=Challengers, db_default="anyone", default="anyone"
    )
    word_language = models.CharField(
        max_length=8, blank=True, db_default="", default="", help_text="Empty until they choose."
    )
    word_length = models.PositiveSmallIntegerField(null=True, blank=True)
    page_language = models.CharField(
        max_length=12, blank=True, db_default="", default="", help_text="Empty until they choose."
    )
    browser_language = models.CharField(
        max_length=12, blank=True, db_default="", default="", help_text="At their last visit."
    )
    created_at = models.DateTimeField(default=timezone.now)
    last_seen_on = models.DateField(default=today, db_index=True)
    is_linked = models.BooleanField(
        db_default=False, default=False, help_text="Only a listed device may be this guest."
    )

    class Meta:
        permissions = [("give_way_back", "Can give a guest a way back, and so become them")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.guest_name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def language(self) -> str:
        """What to write to them in, when it is not they who are asking."""
        known = dict(settings.LANGUAGES)  # A catalogue may have been taken away.
        wanted = (self.page_language, self.browser_language)
        return next((code for code in wanted if code in known), settings.LANGUAGE_CODE)


class Device(models.Model):
    """A browser that may be a linked guest. Deleting the row cuts it off."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="devices")
    key = models.CharField(max_length=32, db_index=True, help_text="Its session holds this.")
    browser = models.CharField(max_length=32, help_text="As its session names it.")
    label = models.CharField(max_length=40, blank=True)
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Device of player {self.player_id}"


class Link(models.Model):
    """A guest's latest code for linking a device. The code itself is never stored."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    used_by = models.ForeignKey(
        Device, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    is_way_back = models.BooleanField(
        db_default=False, default=False, help_text="An admin made it, for a locked-out guest."
    )

    def __str__(self) -> str:
        return f"Link of player {self.player_id}"


class FormerGuestName(models.Model):
    """A guest's name from before they chose another or signed in, kept for the admin's search."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="former_guest_names")
    name = models.TextField()
    given_up_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-given_up_at", "-pk"]

    def __str__(self) -> str:
        return self.name


class KarmaEntry(models.Model):
    """A player's karma is the sum of these. The key names what was paid for, so it pays once."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="karma_entries", db_index=False
    )
    key = models.CharField(max_length=40)
    points = models.SmallIntegerField()
    reason = models.CharField(max_length=80)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "karma ledger"
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="karma_paid_once")]

    def __str__(self) -> str:
        return f"{self.points:+} {self.reason}"


class AdminLog(LogEntry):
    """Django's own rows, under the name by which the admin lists them."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = "admin log entry"
        verbose_name_plural = "admin log entries"
