"""Log lines that hold no secret word, chat line or emailed key, and do not come in floods."""

import logging
import re
import time
import traceback
from collections.abc import Iterator
from http import HTTPStatus

from games.ops.outage import service_behind

# Besides these and outages, an error's message may quote a row or an input, as a constraint's does.
_QUOTE_NO_INPUT = (AttributeError, ImportError, NameError, OSError, TypeError)
_EMAILED_KEY = re.compile(r"(/confirm-email/|/password/reset/key/|/unsubscribe/|/invite/)[^/\s]+")
QUIET_SECONDS = 30


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    is_safe = service_behind(error) or isinstance(error, _QUOTE_NO_INPUT)
    return " ".join(f"{name}: {error}".split()) if is_safe else name


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"\nTraceback (most recent call last):\n{frames}{_summary(error)}"


class RepeatFilter(logging.Filter):
    """An outage fails every request, and a broken job fails on every run. One line says it."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        is_unavailable = getattr(record, "status_code", None) == HTTPStatus.SERVICE_UNAVAILABLE
        if record.name in {"config.periodic", "config.health"}:
            kind = record.getMessage(), type(error)
        elif is_unavailable or service_behind(error) or record.name == "psycopg.pool":
            kind = record.name + str(record.lineno), type(error)
        else:
            return True
        now = time.monotonic()
        if now < self._quiet_until.get(kind, 0):
            return False
        self._quiet_until[kind] = now + QUIET_SECONDS
        return True


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        error = record.exc_info[1] if record.exc_info else None
        # The channel layer's listener fails only when Redis does, whatever it raises.
        if error and (service_behind(error) or record.name == "channels_redis.pubsub"):
            # Its place in the code says nothing, and there is one for every request while it lasts.
            message += f" ({_summary(error)})"
        elif error:
            # Daphne and Celery repeat the error in their own message.
            for quoted in filter(None, (repr(error), str(error))):
                message = message.replace(quoted, _summary(error), 1)
            message += "".join(_trace(link) for link in reversed(list(_chain(error))))
        message = _EMAILED_KEY.sub(r"\1KEY", message)
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
