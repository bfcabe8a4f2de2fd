"""Django's SMTP backend, with credentials in any alphabet and a send that stops short."""

import smtplib
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp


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


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        """Not a documented hook, but the stock class cannot send a password outside ASCII."""
        return _SecureConnection if self.use_ssl else _Connection

    def rehearse(self, recipient: str) -> None:
        """On an open connection, fail as sending would up to the message itself. Sends nothing."""
        assert isinstance(self.connection, _Connection)
        self.connection.is_rehearsal = True
        self.send_messages([EmailMessage(to=[recipient])])
