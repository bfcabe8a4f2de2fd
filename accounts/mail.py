"""An account's mail: whether it can go, where its links lead, and saying that it did not go."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.mail import get_connection
from django.http import HttpRequest

from accounts.pool import release_connection
from accounts.smtp import EmailBackend

logger = logging.getLogger(__name__)

_NO_CONFIRMATION = (
    "We could not send the link that confirms your email address. "
    "You can ask for it again under Email, in your profile."
)
_NO_RESET = "We could not send an email just now. Try again in a few minutes."
_NO_NOTICE = "That is done, but we could not send the email that says so."
_APOLOGIES = {
    "account/email/address_in_use": _NO_CONFIRMATION,
    "account/email/email_confirmation": _NO_CONFIRMATION,
    "account/email/password_reset_key": _NO_RESET,
}


def can_send() -> bool:
    """False on a public site that has no mail server."""
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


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
    domain = urlsplit(origin).netloc
    return mail_context | links | {"current_site": {"name": domain, "domain": domain}}


@contextmanager
def reporting_failure(request: HttpRequest | None, template_prefix: str) -> Iterator[None]:
    release_connection()
    try:
        yield
    except (OSError, ValueError) as error:  # The second is an address that cannot be encoded.
        logger.error("Could not send mail: %s", type(error).__name__)
        if request and not failed(request):
            request.mail_failed = True  # type: ignore[attr-defined]
            messages.error(request, _APOLOGIES.get(template_prefix, _NO_NOTICE))


def failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


def rehearse(request: HttpRequest | None, template_prefix: str, email: str) -> None:
    """In place of a mail that is held back. If only real ones could fail, that would show it."""
    backend = get_connection()
    with reporting_failure(request, template_prefix), backend:
        if isinstance(backend, EmailBackend):
            backend.rehearse(email)
