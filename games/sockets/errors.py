import logging

from games.ops import conflicts, metrics, outage
from games.refusals import Refusal

logger = logging.getLogger(__name__)


def refusal_for(error: Exception) -> Refusal:
    """What a socket's client is told. An error that nothing expected is logged."""
    refusal = error if isinstance(error, Refusal) else conflicts.refusal_for(error)
    if refusal is None:
        logger.error("A socket's request failed", exc_info=error)
        refusal = outage.refusal_for(error)
    metrics.refusals.labels(refusal.code).inc()
    return refusal
