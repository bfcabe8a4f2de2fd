"""The scheduler and its worker: celery -A config.celery worker, and celery -A config.celery beat"""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

if not settings.REDIS_URL:
    raise SystemExit("Celery needs REDIS_URL. Without it, `wordgame serve` does this work itself.")

app = Celery("wordgame")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
