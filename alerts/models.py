from datetime import time

from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import Player


class Kind(models.TextChoices):
    """Each is also the name of its switch in `Preferences`."""

    CHALLENGE = "challenge", pgettext_lazy("kind of alert", "A challenge or a rematch")
    JOINED = "joined", pgettext_lazy("kind of alert", "Your friend has joined")
    TURN = "turn", pgettext_lazy("kind of alert", "Your turn")
    DEADLINE = "deadline", pgettext_lazy("kind of alert", "A deadline is near, in a slow game")
    RESULT = "result", pgettext_lazy("kind of alert", "A result")
    STREAK = "streak", pgettext_lazy("kind of alert", "A daily streak is about to end")
    DAILY = "daily", pgettext_lazy("kind of alert", "A reminder to play the dailies")


# The fields of `Preferences` that a player chooses.
CHOSEN = (*Kind.values, "quiet_from", "quiet_until", "mail")


class VapidKey(models.Model):
    """One row. It is in the database so that every server, and every backup, has it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "VAPID key"


class Preferences(models.Model):
    player = models.OneToOneField(
        Player, on_delete=models.CASCADE, primary_key=True, related_name="alert_preferences"
    )
    challenge = models.BooleanField(Kind.CHALLENGE.label, default=True)
    joined = models.BooleanField(Kind.JOINED.label, default=True)
    turn = models.BooleanField(Kind.TURN.label, default=True)
    deadline = models.BooleanField(Kind.DEADLINE.label, default=True)
    result = models.BooleanField(Kind.RESULT.label, default=True)
    streak = models.BooleanField(Kind.STREAK.label, default=False)
    daily = models.BooleanField(Kind.DAILY.label, default=False, db_default=False)
    daily_at = models.TimeField(default=time(9), db_default=time(9), help_text="In local time.")
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    mail = models.BooleanField(default=False)
    # Kept while the mail is off, so that switching it on again brings no second mail that day.
    mail_due_at = models.DateTimeField(default=timezone.now)
    mail_origin = models.CharField(
        max_length=300, blank=True, help_text="For its links, if the site has no public address."
    )

    class Meta:
        verbose_name_plural = "preferences"
        indexes = [
            models.Index(fields=["mail_due_at"], condition=models.Q(mail=True), name="mail_by_due")
        ]

    def __str__(self) -> str:
        return f"Alerts of player {self.pk}"

    @classmethod
    def of(cls, player: Player | None) -> "Preferences":
        if player is None:
            return cls()
        return cls.objects.filter(player=player).first() or cls(player_id=player.pk)

    def chosen(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in CHOSEN}

    def wants(self, kind: Kind) -> bool:
        return bool(getattr(self, kind.value))


class Subscription(models.Model):
    """One browser's address at its push service."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="subscriptions")
    browser = models.CharField(max_length=32, help_text="As its session names it.")
    endpoint = models.CharField(max_length=2000, unique=True)
    service = models.CharField(max_length=300, help_text="The endpoint's origin.")
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    zone = models.CharField(max_length=64, default="UTC")
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Subscription of player {self.player_id} at {self.service}"


class Alert(models.Model):
    """The outbox: that one device is due news of one game or streak. It is put in words later."""

    # With a constraint or a cascade, ending a subscription could fail or deadlock somebody's move.
    subscription = models.ForeignKey(
        Subscription, on_delete=models.DO_NOTHING, db_constraint=False, db_index=False
    )
    topic = models.CharField(max_length=24, help_text="A game's code, or a daily's rules.")
    kind = models.CharField(max_length=12, choices=Kind)
    serial = models.CharField(max_length=16, help_text="New whenever the row is written over.")
    due_at = models.DateTimeField(db_index=True)
    held_until = models.DateTimeField(null=True, blank=True, help_text="By a sender.")
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "topic"], name="one_alert_per_topic")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for subscription {self.subscription_id}"
