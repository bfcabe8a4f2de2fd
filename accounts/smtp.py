"""Django's SMTP backend, with credentials in any alphabet and a send that stops short."""

import smtplib
from typing import Any

from django.conf import settings
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address


class _Utf8(str):
    """RFC 4616 has credentials in UTF-8, but smtplib encodes them as ASCII."""

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return super().encode("utf-8", "surrogateescape")


class _Connection(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        return super().login(user, _Utf8(password), **options)  # CRAM-MD5 encodes it alone.

    def auth(self, mechanism: str, authobject: Any, **options: Any) -> tuple[int, bytes]:
        def answer(challenge: bytes | None = None) -> Any:
            text = authobject(challenge)
            return text and _Utf8(text)

        return super().auth(mechanism, answer, **options)


class _SecureConnection(_Connection, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SecureConnection if self.use_ssl else _Connection

    def rehearse(self, recipient: str) -> None:
        """On an open connection, fail as sending would up to the message itself. Sends nothing."""
        assert self.connection
        self.connection.ehlo_or_helo_if_needed()
        for offer, address in (
            (self.connection.mail, settings.DEFAULT_FROM_EMAIL),
            (self.connection.rcpt, recipient),
        ):
            code, reply = offer(sanitize_address(address, settings.DEFAULT_CHARSET))
            if code not in {250, 251}:
                raise smtplib.SMTPResponseException(code, reply)
