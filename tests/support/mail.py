"""A real mail server on loopback."""

import asyncio
import email
import email.policy
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class Inbox(list):
    """The messages received, each with its `raw` bytes.

    While `refuses` names a step, "RCPT" or "DATA", that step fails, with `refusal` if that is set.
    A message that it takes is answered `delay` seconds later.
    """

    refuses = refusal = None
    delay = 0

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refuses == "RCPT":
            return self.refusal or "550 Relaying denied"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refuses == "DATA":
            return self.refusal or "451 Try again later"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw = envelope.content
        self.append(message)
        await asyncio.sleep(self.delay)
        return "250 OK"


@contextmanager
def mail_server(port=None, handler=Inbox, **options):
    """Gives its `Inbox`, which has the `port`. The options are aiosmtpd's."""
    inbox = handler()
    inbox.port = port or free_port()
    controller = Controller(
        inbox, hostname="127.0.0.1", port=inbox.port, server_hostname="mail.test", **options
    )
    controller.start()
    try:
        yield inbox
    finally:
        controller.stop()
