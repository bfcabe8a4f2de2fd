"""A write for a player whom another tab has just signed in or deleted.

A foreign key refuses it, so no view has to check that its player still exists.
"""

import logging

from django.db import IntegrityError
from django.utils.translation import gettext as _
from psycopg.errors import ForeignKeyViolation

from games.refusals import Refusal

logger = logging.getLogger(__name__)


def refusal_for(error: BaseException) -> Refusal | None:
    """A foreign key refused the write, so it was undone, and another try will find who is there."""
    cause = error.__cause__ if isinstance(error, IntegrityError) else None
    is_sqlites = getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
    if not (is_sqlites or isinstance(cause, ForeignKeyViolation)):
        return None
    logger.warning("A write named a row that had just been deleted. Its sender may try again.")
    return Refusal(
        "unavailable", _("Something changed just as you did that. Try again."), retry_after=1
    )
