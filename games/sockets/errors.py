import logging

from games.ops import metrics, outage
from games.refusals import Refusal

logger = logging.getLogger(__name__)


def refusal_for(error: Exception) -> Refusal:
    """What a socket's client is told. An error that nothing expected is logged."""
    if not isinstance(error, Refusal):
        logger.error("A socket's request failed", exc_info=error)
        error = outage.refusal_for(error)
    metrics.refusals.labels(error.code).inc()
    return error
