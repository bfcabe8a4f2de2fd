"""Signing in shows who is at the keyboard, and so does a fresh visit to an account's provider."""

from allauth.account import app_settings
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

PROVEN_KEY = "proven_at"


def record(session: SessionBase) -> None:
    session[PROVEN_KEY] = timezone.now().timestamp()


def is_fresh(session: SessionBase) -> bool:
    age = timezone.now().timestamp() - session.get(PROVEN_KEY, 0)
    return bool(age < app_settings.REAUTHENTICATION_TIMEOUT)
