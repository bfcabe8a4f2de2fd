"""The daily mail that lists the games which wait, for those who choose it in place of push."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import addresses
from accounts.mail import can_send
from accounts.models import Player
from accounts.pool import release_connection
from alerts import smtp
from alerts.models import Preferences
from games.stats.open_games import activity_of
from games.stats.situations import OpenGame

INTERVAL = timedelta(minutes=1)
BETWEEN_MAILS = timedelta(days=1)
LOOK_AGAIN_AFTER = timedelta(hours=1)
# Two people who are trading moves need no mail.
LEAST_WAIT = timedelta(hours=1)

_signer = signing.Signer(salt="alerts.unsubscribe", sep=".")


def address_for(player: Player | None) -> str | None:
    """Their confirmed address, if this site can write to it."""
    user = player.user if player and can_send() else None
    address = addresses.current(user) if user and user.is_active else None
    return address.email if address and address.verified else None


def send_what_is_due() -> None:
    due = Preferences.objects.filter(mail=True, mail_due_at__lte=timezone.now())
    for player_id in list(due.values_list("pk", flat=True)):
        now = timezone.now()
        # Whoever moves the date has claimed it.
        if due.filter(pk=player_id).update(mail_due_at=now + LOOK_AGAIN_AFTER):
            for preferences in Preferences.objects.filter(pk=player_id):
                _write_to(preferences, now)


def _write_to(preferences: Preferences, now: datetime) -> None:
    if not (address := address_for(preferences.player)):
        return
    waiting = [entry for entry in activity_of(preferences.player).awaiting if entry.needs_you]
    if not any(_waiting_since(entry) <= now - LEAST_WAIT for entry in waiting):
        return
    origin = settings.PUBLIC_ORIGIN or preferences.mail_origin
    way_out = origin + reverse("unsubscribe", args=[_signer.sign(str(preferences.pk))])
    context = {"name": preferences.player.name, "waiting": waiting, "origin": origin}
    message = smtp.Letter(
        f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{_headline(len(waiting))}",
        render_to_string("alerts/mail.txt", context | {"way_out": way_out}),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{way_out}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    # First, so that a sender which dies now has missed a mail rather than sent two.
    row = Preferences.objects.filter(pk=preferences.pk)
    row.update(mail_due_at=now + BETWEEN_MAILS)
    release_connection()
    if not smtp.hand_over(message):
        row.update(mail_due_at=now + LOOK_AGAIN_AFTER)


def _waiting_since(entry: OpenGame) -> datetime:
    return entry.game.turn_started_at or entry.game.created_at


def _headline(count: int) -> str:
    return "A game is waiting for you" if count == 1 else f"{count} games are waiting for you"


def owner_of(token: str) -> int | None:
    """The id of the player whose unsubscribe link this is."""
    try:
        return int(_signer.unsign(token))
    except signing.BadSignature:
        return None
