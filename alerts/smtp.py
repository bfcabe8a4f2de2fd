"""Handing the daily mail to the mail server, so that nobody gets it twice."""

import logging
import smtplib
from typing import Any

from django.core.mail import EmailMessage, get_connection

logger = logging.getLogger(__name__)

# RFC 5321 gives a server this long to accept a message. Nobody is waiting for a page meanwhile.
ANSWER_SECONDS = 10 * 60
LONGEST_LINE = 998


class Letter(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Python would fold a long link after its header's colon, which trips some DKIM signers."""
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def hand_over(letter: Letter) -> bool:
    """False only if it surely did not go, and another try might succeed."""
    is_offered = False
    try:
        with get_connection(timeout=ANSWER_SECONDS) as connection:
            is_offered = True
            connection.send_messages([letter])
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
