"""What allauth's rate limits do not offer: how long the wait is, and a fresh start for one key."""

import math
import time

from allauth.core.internal import ratelimit
from allauth.core.ratelimit import consume
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.durations import SECOND, wait_in_words

_APP = "allauth.account"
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


def _counters(request: HttpRequest, action: str, key: str) -> dict[str, ratelimit.Rate]:
    return {
        ratelimit.get_cache_key(request, app=_APP, action=action, rate=rate, key=key): rate
        for rate in ratelimit.get_rates(app=_APP, action=action)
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


def count(request: HttpRequest, action: str, key: str) -> bool:
    """False if the limit allows no more."""
    return bool(consume(request, action=action, key=key))


def forget(action: str, key: str) -> None:
    """Drop the tries counted against a key. Those against an IP address stand."""
    for rate in ratelimit.get_rates(app=_APP, action=action):
        if rate.per == "key":
            cache.delete(ratelimit.get_cache_key(None, app=_APP, action=action, rate=rate, key=key))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """The project's `handler429`."""
    page = request.resolver_match.url_name if request.resolver_match else None
    email = request.POST.get("email", "").strip().lower()
    seconds = max(1, seconds_to_wait(request, _LIMIT_OF_PAGE.get(page or "", ""), email))
    response = render(request, "429.html", {"wait": wait_in_words(seconds * SECOND)}, status=429)
    response["Retry-After"] = seconds
    return response
