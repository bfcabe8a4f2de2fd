import smtplib
import socket
import ssl
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.core.management import CommandError
from django.core.management.commands import check
from django.core.validators import validate_email

import config.checks  # noqa: F401
from accounts import mail

# The first kind that fits is taken.
CAUSES: dict[type[Exception] | tuple[type[Exception], ...], str] = {
    smtplib.SMTPAuthenticationError: (
        "The mail server refused the name or password in WORDGAME_SMTP_URL. "
        "In a URL, write @ as %40, / as %2F, # as %23 and % as %25."
    ),
    smtplib.SMTPSenderRefused: (
        "The mail server refused the sender. Check WORDGAME_MAIL_FROM, "
        "and that WORDGAME_SMTP_URL has a name and password."
    ),
    smtplib.SMTPRecipientsRefused: "The mail server will not deliver to that address.",
    ssl.SSLCertVerificationError: "The mail server's certificate is not trusted.",
    (ssl.SSLError, smtplib.SMTPNotSupportedError, smtplib.SMTPServerDisconnected): (
        "The mail server does not speak as WORDGAME_SMTP_URL says. "
        "Port 465 usually takes smtps://, and port 587 takes smtp+starttls://."
    ),
    smtplib.SMTPException: "The mail server refused the mail.",
    socket.gaierror: "No computer has the name in WORDGAME_SMTP_URL.",
    OSError: "The mail server cannot be reached. Check the host and port in WORDGAME_SMTP_URL.",
    ValueError: "An address or a host name cannot be written in a mail.",
}


class Command(check.Command):
    help = "Say what is wrong with the set-up. Use it with --deploy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *app_labels: Any, mail_to: str | None, **options: Any) -> None:
        super().handle(*app_labels, **options)
        if mail_to is not None:
            self.stdout.write(_send_test_mail(mail_to.strip()))


def _send_test_mail(address: str) -> str:
    try:
        validate_email(address)
    except ValidationError:
        raise CommandError(f"--mail-to needs an email address, not {address!r}.") from None
    if not mail.has_server():
        raise CommandError("No test mail was sent, because WORDGAME_SMTP_URL is not set.")
    text = f"{settings.SITE_NAME} can send mail. You asked for this with `wordgame check`.\n"
    try:
        send_mail(f"{settings.SITE_NAME}: a test", text, None, [address])
    except (OSError, ValueError) as error:
        cause = next(cause for kind, cause in CAUSES.items() if isinstance(error, kind))
        raise CommandError(f"The test mail was not sent. {cause} ({error})") from None
    return f"The mail server took a test mail for {address}. Look for it there, and in spam."
