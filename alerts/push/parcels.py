"""A message, signed and encrypted for one device (RFC 8291 and 8292)."""

import time
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

import msgspec
from django.conf import settings
from py_vapid import Vapid, jwt
from pywebpush import WebPusher

from alerts.models import Subscription
from alerts.push.keys import private_pem, public_key

HOUR = 60 * 60
SIGNATURE_HOURS = 12


@dataclass(frozen=True)
class Parcel:
    endpoint: str
    headers: dict[str, str]
    body: bytes


def wrap(to: Subscription, message: dict[str, Any], lifetime: timedelta) -> Parcel:
    keys = {"p256dh": to.p256dh, "auth": to.auth}
    encoded = WebPusher({"endpoint": to.endpoint, "keys": keys}).encode(
        msgspec.json.encode(message), "aes128gcm"
    )
    hour = int(time.time()) // HOUR
    # No `Topic`: Google's service throttles messages that can replace each other, and keeps only
    # four such topics for a phone that is offline. The device replaces them, by their tag.
    headers = {
        "Authorization": _signature(private_pem(), to.service, settings.PUSH_CONTACT, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(lifetime.total_seconds())),
        # A sleeping Android phone holds back anything less.
        "Urgency": "high",
    }
    return Parcel(to.endpoint, headers, encoded["body"])


@lru_cache(maxsize=64)
def _signature(pem: str, service: str, contact: str, hour: int) -> str:
    """Apple asks that it be renewed no more than once an hour."""
    claims = {"aud": service, "sub": contact, "exp": (hour + SIGNATURE_HOURS) * HOUR}
    # `Vapid.sign` refuses a contact that has a port or a path, and a service at an IPv6 address.
    token = jwt.sign(claims, Vapid.from_pem(pem.encode()).private_key)
    return f"vapid t={token},k={public_key()}"
