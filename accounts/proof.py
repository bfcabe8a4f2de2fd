"""An account with no password shows who is at the keyboard by a fresh visit to its provider."""

from allauth.account import app_settings
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

PROVEN_KEY = "proven_at"


def record(session: SessionBase) -> None:
    session[PROVEN_KEY] = timezone.now().timestamp()


def is_fresh(session: SessionBase) -> bool:
    age = timezone.now().timestamp() - session.get(PROVEN_KEY, 0)
    return bool(age < app_settings.REAUTHENTICATION_TIMEOUT)
