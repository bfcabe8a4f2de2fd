"""The limits in ACCOUNT_RATE_LIMITS: how long the wait is, and a fresh start for one key.

allauth's public functions tell no wait, and clearing a key with them also clears the count against
the IP address. So this reads its counters directly, which is why its version is capped.
"""

import math
import time

from allauth.core.internal import ratelimit
from allauth.core.ratelimit import consume
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import User
from common.wording import SECOND, wait_in_words

_APP = "allauth.account"
# The limits on links that confirm one address: from all accounts, and from any one.
_LINKS_BY_ANYONE, _LINKS_BY_ONE = "confirm_email", "confirm_email_again"
# The limit behind each page that can answer 429, which allauth does not tell its handler.
_LIMIT_OF_PAGE = {
    "account_change_password": "change_password",
    "account_email": "manage_email",
    "account_login": "login",
    "account_reauthenticate": "reauthenticate",
    "account_reset_password": "reset_password",
    "account_reset_password_from_key": "reset_password_from_key",
    "account_set_password": "change_password",
    "account_signup": "signup",
}


def seconds_to_wait(request: HttpRequest, action: str, key: str = "") -> int:
    """Until a limit in ACCOUNT_RATE_LIMITS allows one more try; 0 if it does now."""
    wait = 0
    for counter, rate in _counters(request, action, key).items():
        newest_first = cache.get(counter, [])
        if len(newest_first) >= rate.amount:
            free_at = newest_first[rate.amount - 1] + rate.duration
            wait = max(wait, math.ceil(free_at - time.time()))
    return wait


def forget(action: str, key: str) -> None:
    """Drop the tries counted against a key. Those against an IP address stand."""
    for rate in ratelimit.get_rates(app=_APP, action=action):
        if rate.per == "key":
            cache.delete(ratelimit.get_cache_key(None, app=_APP, action=action, rate=rate, key=key))


def allow_link(request: HttpRequest, email: str) -> bool:
    """Count a link against its address, as allauth does before it sends one. False if too many."""
    return bool(consume(request, action=_LINKS_BY_ANYONE, key=email.lower()))


def count_link(request: HttpRequest, user: User, email: str) -> None:
    """Against the account. Whatever asked for it to be sent has counted it against the address."""
    consume(request, action=_LINKS_BY_ONE, key=_link_key(user, email))


def forget_link(user: User, email: str) -> None:
    forget(_LINKS_BY_ANYONE, email.lower())
    forget(_LINKS_BY_ONE, _link_key(user, email))


def cooldown_notice(request: HttpRequest, user: User, email: str) -> str:
    """Why no link can go to this address yet, if none can. allauth would skip it in silence."""
    seconds = max(
        seconds_to_wait(request, _LINKS_BY_ANYONE, email.lower()),
        seconds_to_wait(request, _LINKS_BY_ONE, _link_key(user, email)),
    )
    if not seconds:
        return ""
    text = _("That address was sent an email a moment ago. You can ask for another in %(wait)s.")
    return text % {"wait": wait_in_words(seconds * SECOND)}


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """The project's `handler429`."""
    page = request.resolver_match.url_name if request.resolver_match else None
    email = request.POST.get("email", "").strip().lower()
    seconds = max(1, seconds_to_wait(request, _LIMIT_OF_PAGE.get(page or "", ""), email))
    response = render(request, "429.html", {"wait": wait_in_words(seconds * SECOND)}, status=429)
    response["Retry-After"] = seconds
    return response


def _counters(request: HttpRequest, action: str, key: str) -> dict[str, ratelimit.Rate]:
    return {
        ratelimit.get_cache_key(request, app=_APP, action=action, rate=rate, key=key): rate
        for rate in ratelimit.get_rates(app=_APP, action=action)
    }


def _link_key(user: User, email: str) -> str:
    return f"{user.pk}:{email.lower()}"
