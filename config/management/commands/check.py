from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.management import CommandError
from django.core.management.commands import check
from django.core.validators import validate_email

import config.checks  # noqa: F401
from accounts import mail
from hosting.status import MAIL_FAILURES

ADVICE = {
    "connection": "Check the host and port in WORDGAME_SMTP_URL.",
    "tls": "Port 465 usually takes smtps://, and port 587 takes smtp+starttls://.",
    "login": "In WORDGAME_SMTP_URL, write @ as %40, / as %2F, # as %23 and % as %25.",
    "sender": "Check WORDGAME_MAIL_FROM, and that WORDGAME_SMTP_URL has a username and password.",
    "recipient": "Check the address, and that WORDGAME_SMTP_URL has a username and password.",
    "message": "Its reply may say why.",
}


class Command(check.Command):
    help = "Say what is wrong with the set-up. Use it with --deploy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *app_labels: Any, **options: Any) -> None:
        super().handle(*app_labels, **options)
        if options["mail_to"] is not None:
            self.stdout.write(_send_test_mail(options["mail_to"].strip()))


def _send_test_mail(address: str) -> str:
    try:
        validate_email(address)
    except ValidationError:
        raise CommandError(f"--mail-to needs an email address, not {address!r}.") from None
    if not mail.has_server():
        raise CommandError("No test mail was sent, because WORDGAME_SMTP_URL is not set.")
    text = f"{settings.SITE_NAME} can send mail. You asked for this with `wordgame check`.\n"
    try:
        mail.from_the_site(EmailMessage("a test", text, to=[address])).send()
    except (OSError, ValueError) as error:
        kind = mail.kind_of_failure(error)
        raise CommandError(
            f"The test mail was not sent: {MAIL_FAILURES[kind]}. {ADVICE[kind]}\n{error}"
        ) from None
    return f"The mail server took a test mail for {address}. Look for it there, and in spam."
