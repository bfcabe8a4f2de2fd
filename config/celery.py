"""The scheduler and its worker: celery -A config.celery worker, and celery -A config.celery beat"""

import asyncio
import os
import threading
from contextlib import suppress
from typing import Any

from celery import Celery
from celery.signals import worker_init, worker_ready, worker_shutdown
from django.conf import settings

from common.postgres import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

if not settings.REDIS_URL:
    raise SystemExit("Celery needs REDIS_URL. Without it, `wordgame serve` does this work itself.")

app = Celery("wordgame")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

STOP_SECONDS = 5

worker_init.connect(limit_waits)


@worker_ready.connect
def start_sending_alerts(**kwargs: Any) -> None:
    """Beside the tasks, not as one: a task would wait behind tidying, or a service that hangs."""
    from config import periodic

    loop = asyncio.new_event_loop()
    sending = loop.create_task(periodic.run(periodic.Where.SENDER))

    def send() -> None:
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(sending)

    thread = threading.Thread(target=send, name="alerts", daemon=True)
    thread.start()

    def stop(**kwargs: Any) -> None:
        loop.call_soon_threadsafe(sending.cancel)
        thread.join(STOP_SECONDS)

    worker_shutdown.connect(stop, weak=False)
