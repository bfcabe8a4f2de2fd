import logging

from celery import shared_task
from django.utils import timezone

from accounts.models import today
from common.outcomes import Work, report
from daily.generator import challenge_for
from daily.series import DAY, Series, dailies_in
from games.offer import offered_languages

logger = logging.getLogger(__name__)


@shared_task(name="daily.prepare")
def prepare() -> None:
    failure = ""
    for series in dailies_in(*offered_languages()):
        try:
            _prepare(series)
        except Exception:  # The rest are still wanted, and this one's first visitor tries again.
            logger.exception("Could not prepare /%s in %s", series.page, series.language)
            failure = "error"
    report(Work.DAILY, failure)


def _prepare(series: Series) -> None:
    """Every date that will be today anywhere on Earth before the next run."""
    last = series.newest_day(timezone.now() + DAY)
    for ahead in range((last - today()).days + 1):
        challenge_for(today() + ahead * DAY, series)
