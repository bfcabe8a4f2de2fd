"""A browser's subscription to alerts: the routes that begin it, and the ways that it ends."""

from base64 import urlsafe_b64decode
from datetime import timedelta
from functools import cache
from typing import Annotated, Any
from zoneinfo import available_timezones

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import Player
from accounts.players import BROWSER_KEY, find_player, name_browser
from alerts.models import Subscription
from alerts.push import outbox, webpush
from games.commands.registry import decode
from games.ops import throttle
from games.refusals import Refusal
from games.web.responses import body_of, route
from games.web.visitors import player_or_new_guest

MOST_DEVICES = 10

# In the session: this browser asked for alerts. It goes at sign-out, so whoever is next is asked.
WANTED_KEY = "push"

_zones = cache(available_timezones)


class Keys(msgspec.Struct):
    p256dh: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{87}=?\Z")]
    auth: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{22}(==)?\Z")]


class NewSubscription(msgspec.Struct):
    """A browser's `PushSubscription.toJSON()`, and its time zone."""

    endpoint: str
    keys: Keys
    zone: str = "UTC"


@route("GET", "POST")
def push(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        # The token is for the service worker, which cannot read the cookie.
        browser = {"state": _state_of(request), "csrf_token": get_token(request)}
        return JsonResponse({"key": webpush.public_key(), **browser})
    offered = decode(body_of(request), NewSubscription)
    service = _service_for(offered)  # Before a guest is made for it.
    player = player_or_new_guest(request)
    throttle.spend("subscriptions", player.pk)
    name_browser(request.session)
    _subscribe(player, request.session[BROWSER_KEY], offered, service)
    request.session[WANTED_KEY] = True
    return JsonResponse({})


def _state_of(request: HttpRequest) -> str:
    """It has lapsed if it was ended unasked, as when its push service says that it has gone."""
    if WANTED_KEY not in request.session or not (player := find_player(request)):
        return "off"
    is_held = player.subscriptions.filter(browser=request.session[BROWSER_KEY]).exists()
    return "on" if is_held else "lapsed"


def _service_for(offered: NewSubscription) -> str:
    """Refuses a subscription that could not be sent to, or may not be."""
    try:
        point = urlsafe_b64decode(offered.keys.p256dh + "=")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise Refusal("bad_request", "`keys.p256dh` is not a P-256 public key.") from None
    if service := webpush.service_of(offered.endpoint):
        return service
    raise Refusal("bad_request", "That `endpoint` is not at a push service that this site uses.")


def _subscribe(player: Player, browser: str, offered: NewSubscription, service: str) -> None:
    """An endpoint is one device, so it is taken over from whoever used that device before."""
    zone = offered.zone if offered.zone in _zones() else "UTC"
    details = {"browser": browser, "service": service, "zone": zone}
    details |= msgspec.structs.asdict(offered.keys)
    with transaction.atomic():
        lock_player(player.pk)
        same_device = Subscription.objects.filter(endpoint=offered.endpoint)
        same_device.exclude(player=player).delete()
        is_known = same_device.filter(zone=zone).exists()
        same_device.update_or_create(
            endpoint=offered.endpoint,
            defaults={"player": player, "renewed_at": timezone.now(), **details},
        )
        oldest = player.subscriptions.order_by("-renewed_at", "-pk")[MOST_DEVICES:]
        Subscription.objects.filter(pk__in=[row.pk for row in oldest]).delete()
    if not is_known:
        outbox.plan_reminders(player)


@route("POST")
def cancel(request: HttpRequest) -> HttpResponse:
    body_of(request)  # Nothing in it is used, but its limit holds.
    if (player := find_player(request)) and request.session.pop(WANTED_KEY, False):
        end(player, only=request.session[BROWSER_KEY])
    return JsonResponse({})


def end(player: Player, only: str | None = None, keep: str | None = None, **kwargs: Any) -> None:
    """Those of the browser `only`, or else of all but the browser `keep`."""
    theirs = player.subscriptions
    (theirs.filter(browser=only) if only else theirs.exclude(browser=keep or "")).delete()


def delete_abandoned() -> int:
    """A page renews its own, so the session of one that is this old has ended."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return Subscription.objects.filter(renewed_at__lt=cutoff).delete()[0]
