from celery import shared_task

from games import lifecycle


@shared_task(name="games.tidy")
def tidy() -> None:
    lifecycle.tidy()
