"""Log lines that hold no secret word, chat line or emailed key."""

import logging
import re
import traceback
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError
from redis import RedisError

# Their place in the code says nothing, and there is one for every request while they last.
_OUTAGES = (InterfaceError, OperationalError, RedisError)
# Any other error's message may quote a row or an input, as a failed constraint's does.
_QUOTE_NO_INPUT = (*_OUTAGES, AttributeError, ImportError, NameError, OSError, TypeError)
_EMAILED_KEY = re.compile(r"(/confirm-email/|/password/reset/key/)[^/\s]+")


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    return " ".join(f"{name}: {error}".split()) if isinstance(error, _QUOTE_NO_INPUT) else name


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"\nTraceback (most recent call last):\n{frames}{_summary(error)}"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, _OUTAGES):
            message += f" ({_summary(error)})"
        elif error:
            # Daphne and Celery repeat the error in their own message.
            for quoted in filter(None, (repr(error), str(error))):
                message = message.replace(quoted, _summary(error), 1)
            message += "".join(_trace(link) for link in reversed(list(_chain(error))))
        message = _EMAILED_KEY.sub(r"\1KEY", message)
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
