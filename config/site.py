"""Routes that belong to the site as a whole."""

import logging

from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from redis import RedisError

from games.ops import outage
from games.ops.health import check_database

logger = logging.getLogger(__name__)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        check_database()
        cache.get("health")
    except (DatabaseError, RedisError) as error:
        outage.record(error)  # So that the checks behind this one give up.
        logger.warning("Health check failed: %s", type(error).__name__)
        return HttpResponse("unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))
