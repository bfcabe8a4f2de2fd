"""The daily mail that lists the games which wait, for those who choose it in place of push."""

import logging
import smtplib
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import addresses
from accounts.access import is_inside
from accounts.mail import can_send, from_the_site
from accounts.models import Player
from alerts.models import Preferences
from common import identity
from common.database import release_connection
from games.stats.entries import Entry
from games.stats.inbox import inbox_of

logger = logging.getLogger(__name__)

INTERVAL = timedelta(minutes=1)
BETWEEN_MAILS = timedelta(days=1)
LOOK_AGAIN_AFTER = timedelta(hours=1)
# Two people who are trading moves need no mail.
LEAST_WAIT = timedelta(hours=1)

# RFC 5321 gives a server this long to accept a message. Nobody is waiting for a page meanwhile.
ANSWER_SECONDS = 10 * 60
LONGEST_LINE = 998

_signer = signing.Signer(salt="alerts.unsubscribe", sep=".")


class _UnfoldedMessage(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Python would fold a long link after its header's colon, which trips some DKIM signers."""
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def address_for(player: Player | None) -> str | None:
    """Their confirmed address, if this site can write to it."""
    user = player.user if player and can_send() else None
    address = addresses.current(user) if user and user.is_active else None
    return address.email if address and address.verified else None


def player_id_in(token: str) -> int | None:
    """The id of the player whose unsubscribe link this is."""
    try:
        return int(_signer.unsign(token))
    except signing.BadSignature:
        return None


def send_what_is_due() -> None:
    due = Preferences.objects.filter(mail=True, mail_due_at__lte=timezone.now())
    for player_id in list(due.values_list("pk", flat=True)):
        now = timezone.now()
        # Whoever moves the date has claimed it.
        if due.filter(pk=player_id).update(mail_due_at=now + LOOK_AGAIN_AFTER):
            for preferences in Preferences.objects.filter(pk=player_id):
                with translation.override(preferences.player.language):
                    _mail_player(preferences, now)


def _mail_player(preferences: Preferences, now: datetime) -> None:
    if not (address := address_for(preferences.player)) or not is_inside(preferences.pk):
        return
    waiting = [entry for entry in inbox_of(preferences.player).awaiting if entry.needs_you]
    if not any(_waiting_since(entry) <= now - LEAST_WAIT for entry in waiting):
        return
    origin = settings.PUBLIC_ORIGIN or preferences.mail_origin
    way_out = origin + reverse("unsubscribe", args=[_signer.sign(str(preferences.pk))])
    context = identity.for_templates()
    context |= {"name": preferences.player.name, "waiting": waiting, "origin": origin}
    message = _UnfoldedMessage(
        _headline(len(waiting)),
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
    if not _send(from_the_site(message)):
        row.update(mail_due_at=now + LOOK_AGAIN_AFTER)


def _waiting_since(entry: Entry) -> datetime:
    return entry.game.turn_started_at or entry.game.created_at


def _headline(count: int) -> str:
    if count == 1:
        return _("A game is waiting for you")
    text = ngettext(
        "%(count)s game is waiting for you", "%(count)s games are waiting for you", count
    )
    return text % {"count": count}


def _send(message: EmailMessage) -> bool:
    """False only if it surely did not go, and another try might succeed."""
    is_offered = False
    try:
        with get_connection(timeout=ANSWER_SECONDS) as connection:
            is_offered = True
            connection.send_messages([message])
    except (OSError, ValueError) as error:  # The second is an address that cannot be encoded.
        logger.error("Could not send mail: %s", type(error).__name__)
        if code := _code_of(error):
            return not 400 <= code < 500
        return is_offered  # A server that falls silent may have taken it.
    return True


def _code_of(error: Exception) -> int | None:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return max(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else None
