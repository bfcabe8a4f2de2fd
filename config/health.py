"""`/healthz`: whether this server can do its job."""

import logging

from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from common.threads import MOVES
from config import periodic
from games.ops import outage
from games.ops.health import check_database

logger = logging.getLogger(__name__)

# Longer than a move waits for a locked game.
STUCK_SECONDS = 5


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if fault := _fault():
        logger.warning("Health check failed: %s", fault)
        return HttpResponse("unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def _fault() -> str | None:
    """Why this server cannot do its job. The checks that need no waiting come first."""
    if MOVES.is_stuck(STUCK_SECONDS):
        return "every thread for moves is stuck"
    if name := periodic.stalled_job():
        return f"the job {name!r} has stalled"
    try:
        check_database()
        cache.get("health")
    except (DatabaseError, RedisError) as error:
        outage.record(error)  # So that the checks behind this one give up.
        return type(error).__name__
    return None
