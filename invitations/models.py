import secrets
from typing import ClassVar, Literal, Self

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.codes import ALPHABET

# Over 87 bits, since a link may stand for years.
TOKEN_LENGTH = 20

Ending = Literal["withdrawn", "expired", "used_up"]


def new_token() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(TOKEN_LENGTH))


class Invitations(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        """Those that have no `ending`."""
        return self.filter(
            Q(expires_at=None) | Q(expires_at__gt=timezone.now()),
            Q(most_uses=None) | Q(uses__lt=F("most_uses")),
            withdrawn_at=None,
        )


class Invitation(models.Model):
    """A link. Its row is the lock for its uses. The token is kept, for the admin to copy again."""

    token = models.CharField(
        max_length=TOKEN_LENGTH, unique=True, default=new_token, editable=False
    )
    label = models.CharField(
        max_length=80, blank=True, help_text="Such as “Class 4B”. Only the admin shows it."
    )
    most_uses = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Each new player is one use. Leave it empty for no limit.",
    )
    expires_at = models.DateTimeField(
        "expires",
        null=True,
        blank=True,
        help_text="In UTC. Those who came in before then stay. Leave it empty for never.",
    )
    allows_friends = models.BooleanField(
        "its players may bring friends",
        default=False,
        help_text="Their game, race, quiz and club links let a friend in, as one use of this link.",
    )
    # Not a count of rows: a player who is deleted gives no use back.
    uses = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField("made", default=timezone.now, editable=False)
    withdrawn_at = models.DateTimeField("withdrawn", null=True, blank=True, editable=False)

    objects: ClassVar = Invitations.as_manager()

    def __str__(self) -> str:
        return self.label or f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def ending(self) -> Ending | None:
        """Why it lets nobody else in."""
        if self.withdrawn_at:
            return "withdrawn"
        if self.expires_at and self.expires_at <= timezone.now():
            return "expired"
        return "used_up" if self.most_uses is not None and self.uses >= self.most_uses else None


class Admission(models.Model):
    """A player's right to be here. It stays when they are shut out, and keeps them out."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="admission")
    invitation = models.ForeignKey(
        Invitation,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="admissions",
        help_text="Empty if an admin let them in.",
    )
    is_friend = models.BooleanField(default=False, help_text="They came by a player's own link.")
    admitted_at = models.DateTimeField(default=timezone.now, db_index=True)
    shut_out_at = models.DateTimeField(null=True, blank=True)
    retry_key = models.CharField(
        max_length=64, blank=True, help_text="Knows a new guest's browser, if its reply was lost."
    )

    def __str__(self) -> str:
        return f"Admission of player {self.player_id}"


class Entrant(Player):
    """Every player, under the name by which the admin lists who is in."""

    class Meta:
        proxy = True
        default_permissions = ["view", "change"]
        verbose_name = "player's access"
        verbose_name_plural = "players in and out"
