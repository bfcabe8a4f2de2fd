"""An account's mail: whether it can go, where its links lead, how it is sent, and its failures."""

import logging
import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.utils import parseaddr, quote
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.http import HttpRequest
from django.utils.translation import get_language, gettext_lazy

from accounts.models import Player, User
from common import identity
from common.database import release_connection
from common.outcomes import Work, report
from common.wording import colon

logger = logging.getLogger(__name__)

_NO_CONFIRMATION = gettext_lazy(
    "We could not send the link that confirms your email address. "
    "You can ask for it again under Email, in your profile."
)
_NO_RESET = gettext_lazy("We could not send an email just now. Try again in a few minutes.")
_NO_NOTICE = gettext_lazy("That is done, but we could not send the email that says so.")
_APOLOGIES = {
    "account/email/address_in_use": _NO_CONFIRMATION,
    "account/email/email_confirmation": _NO_CONFIRMATION,
    "account/email/password_reset_key": _NO_RESET,
}


def can_send() -> bool:
    """False on a public site that has no mail server."""
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def has_server() -> bool:
    return settings.EMAIL_BACKEND == "accounts.mail.EmailBackend"


def for_templates(request: HttpRequest) -> dict[str, bool]:
    is_printed = settings.EMAIL_BACKEND == "django.core.mail.backends.console.EmailBackend"
    return {"sends_mail": can_send(), "prints_mail": is_printed}


def own_origin(request: HttpRequest) -> str:
    """Not from the Host header: whoever asks for a mail chooses that, and may not be its reader."""
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    host = f"[{host}]" if ":" in host else host
    return settings.PUBLIC_ORIGIN or f"http://{host}:{port}".removesuffix(":80")


def with_own_links(request: HttpRequest | None, mail_context: dict[str, Any]) -> dict[str, Any]:
    """allauth builds its links and the site's name from the request's headers."""
    origin = own_origin(request) if request else settings.PUBLIC_ORIGIN
    links = {
        name: origin + urlsplit(link).path
        for name, link in mail_context.items()
        if name.endswith("_url")
    }
    site = {"name": settings.SITE_NAME, "domain": urlsplit(origin).netloc}
    return mail_context | links | identity.for_templates() | {"current_site": site}


def language_for(user: User | None) -> str:
    """The reader's, whoever set the mail off. An account that has none yet follows the request."""
    player = Player.objects.filter(user=user).first() if user else None
    if player and (player.page_language or player.browser_language):
        return player.language
    return get_language() or settings.LANGUAGE_CODE


def from_the_site(message: EmailMessage) -> EmailMessage:
    """Puts the site's name on any mail, and sends replies to its contact."""
    message.subject = f"{settings.SITE_NAME}{colon()} {message.subject}"
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if identity.is_renamed() and not name:
        message.from_email = f'"{quote(settings.SITE_NAME)}" <{address}>'
    if contact := identity.contact_address():
        message.reply_to = [contact]
    return message


@contextmanager
def reporting_failure(request: HttpRequest | None, template_prefix: str) -> Iterator[None]:
    release_connection()
    try:
        yield
    except (OSError, ValueError) as error:  # The second is an address that cannot be encoded.
        logger.error("Could not send mail: %s", type(error).__name__)
        if request and not failed(request):
            request.mail_failed = True  # type: ignore[attr-defined]
            messages.error(request, str(_APOLOGIES.get(template_prefix, _NO_NOTICE)))


def failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


def rehearse(request: HttpRequest | None, template_prefix: str, email: str) -> None:
    """In place of a mail that is held back. If only real ones could fail, that would show it."""
    backend = get_connection()
    with reporting_failure(request, template_prefix), backend:
        if isinstance(backend, EmailBackend):
            backend.rehearse(email)


class _Utf8(str):
    """RFC 4616 has credentials in UTF-8, but smtplib encodes them as ASCII."""

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return super().encode("utf-8", "surrogateescape")


class _Connection(smtplib.SMTP):
    is_rehearsal = False

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        return super().login(user, _Utf8(password), **options)  # CRAM-MD5 encodes it alone.

    def auth(self, mechanism: str, authobject: Any, **options: Any) -> tuple[int, bytes]:
        def answer(challenge: bytes | None = None) -> Any:
            text = authobject(challenge)
            return text and _Utf8(text)

        return super().auth(mechanism, answer, **options)

    def data(self, msg: Any) -> tuple[int, bytes]:
        return (250, b"") if self.is_rehearsal else super().data(msg)


class _SecureConnection(_Connection, smtplib.SMTP_SSL):
    pass


def kind_of_failure(error: Exception) -> str:
    kinds: dict[str, type[Exception] | tuple[type[Exception], ...]] = {
        "tls": (ssl.SSLError, smtplib.SMTPNotSupportedError),
        "login": smtplib.SMTPAuthenticationError,
        "sender": smtplib.SMTPSenderRefused,
        "recipient": (smtplib.SMTPRecipientsRefused, ValueError),
        "message": smtplib.SMTPDataError,
    }
    return next((kind for kind, types in kinds.items() if isinstance(error, types)), "connection")


class EmailBackend(smtp.EmailBackend):
    """Django's SMTP backend, with credentials in any alphabet and a send that stops short."""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        """Not a documented hook, but the stock class cannot send a password outside ASCII."""
        return _SecureConnection if self.use_ssl else _Connection

    def open(self) -> bool | None:
        try:
            return super().open()
        except (OSError, ValueError) as error:
            report(Work.MAIL, kind_of_failure(error))
            raise

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        """The operator is told how it went. A rehearsal that goes well proves too little."""
        is_rehearsal = getattr(self.connection, "is_rehearsal", False)
        try:
            sent = super().send_messages(email_messages)
        except (OSError, ValueError) as error:
            report(Work.MAIL, kind_of_failure(error))
            raise
        if sent and not is_rehearsal:
            report(Work.MAIL)
        return sent

    def rehearse(self, recipient: str) -> None:
        """On an open connection, fail as sending would up to the message itself. Sends nothing."""
        assert isinstance(self.connection, _Connection)
        self.connection.is_rehearsal = True
        self.send_messages([EmailMessage(to=[recipient])])
