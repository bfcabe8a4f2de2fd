"""Celery beat with the project's real schedule, started just before 00:00 UTC."""

from datetime import UTC, datetime

import time_machine
from celery.signals import beat_init

from config.celery import app

NEARLY_MIDNIGHT = datetime(2027, 3, 1, 23, 59, 58, tzinfo=UTC)


@beat_init.connect
def let_time_run(**kwargs):
    time_machine.travel(NEARLY_MIDNIGHT).start()


if __name__ == "__main__":
    # The clock stands still until beat is ready, however long that takes.
    time_machine.travel(NEARLY_MIDNIGHT, tick=False).start()
    app.start(["beat", "--loglevel=info"])
