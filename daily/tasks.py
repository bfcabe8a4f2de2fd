from celery import shared_task

from accounts.models import today
from daily.days import DAY
from daily.generator import challenge_for


@shared_task(name="daily.prepare")
def prepare() -> None:
    # Tomorrow's too, in case this worker's clock is a moment behind the scheduler's.
    for day in (today(), today() + DAY):
        challenge_for(day)
