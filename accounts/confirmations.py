"""How often a link that confirms an address may be sent."""

from django.http import HttpRequest

from accounts import limits
from accounts.durations import SECOND, wait_in_words
from accounts.models import User

_BY_ANYONE, _BY_ONE = "confirm_email", "confirm_email_again"


def _key(user: User, email: str) -> str:
    return f"{user.pk}:{email.lower()}"


def count(request: HttpRequest, user: User, email: str) -> None:
    """allauth has counted it against the address."""
    limits.count(request, _BY_ONE, _key(user, email))


def forget(user: User, email: str) -> None:
    limits.forget(_BY_ANYONE, email.lower())
    limits.forget(_BY_ONE, _key(user, email))


def cooldown_notice(request: HttpRequest, user: User, email: str) -> str:
    """Why no link can go to this address yet, if none can. allauth would skip it in silence."""
    seconds = max(
        limits.seconds_to_wait(request, _BY_ANYONE, email.lower()),
        limits.seconds_to_wait(request, _BY_ONE, _key(user, email)),
    )
    if not seconds:
        return ""
    wait = wait_in_words(seconds * SECOND)
    return f"That address was sent an email a moment ago. You can ask for another in {wait}."
