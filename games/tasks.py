from celery import shared_task

from games.upkeep import housekeeping


@shared_task(name="games.tidy")
def tidy() -> None:
    housekeeping.tidy()
