from celery import shared_task
from django.utils import timezone

from accounts.models import today
from daily.generator import challenge_for
from daily.series import DAY, SERIES


@shared_task(name="daily.prepare")
def prepare() -> None:
    # Every date that will be today anywhere on Earth before the next run.
    for series in SERIES.values():
        last = series.newest_day(timezone.now() + DAY)
        for ahead in range((last - today()).days + 1):
            challenge_for(today() + ahead * DAY, series)
