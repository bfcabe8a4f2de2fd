"""The scheduler and its worker: celery -A config.celery worker, and celery -A config.celery beat"""

import asyncio
import os
import threading
from typing import Any

from celery import Celery
from celery.signals import worker_ready
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

if not settings.REDIS_URL:
    raise SystemExit("Celery needs REDIS_URL. Without it, `wordgame serve` does this work itself.")

app = Celery("wordgame")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_ready.connect
def start_sending_alerts(**kwargs: Any) -> None:
    """Beside the tasks, not as one: a task would wait behind tidying, or a service that hangs."""
    from config.periodic import send_alerts

    threading.Thread(target=asyncio.run, args=[send_alerts()], name="alerts", daemon=True).start()
