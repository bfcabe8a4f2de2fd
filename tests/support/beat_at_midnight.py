"""Celery beat with the project's real schedule, started a few seconds before 00:00 UTC."""

from datetime import UTC, datetime

import django
import time_machine

from config.celery import app

if __name__ == "__main__":
    django.setup()
    app.loader.import_default_modules()
    with time_machine.travel(datetime(2027, 3, 1, 23, 59, 52, tzinfo=UTC)):
        app.start(["beat", "--loglevel=info"])
