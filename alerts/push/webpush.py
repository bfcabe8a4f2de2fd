"""The Web Push protocol: where a message may go, and how it is encrypted and signed.

RFC 8291 covers the encryption, and RFC 8292 the key by which push services know this site (VAPID).
"""

import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

import http_ece
import jwt
import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from alerts.models import Subscription, VapidKey

HOUR = 60 * 60
SIGNATURE_HOURS = 12
LONGEST_ENDPOINT = 2000

# Google's (the second is for builds of Chromium), Mozilla's, Apple's and Microsoft's.
_BROWSERS_OWN = re.compile(
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.(push\.apple|notify\.windows)\.com"
)
# Narrower than a URL, so that no parser can find another host in it than this one does.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>[1-9][0-9]{0,4}))?"
    r"/[\w.~%!$&'()*+,;=:@/?-]*",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORT = {"https": "443", "http": "80"}


@dataclass(frozen=True)
class PushRequest:
    endpoint: str
    headers: dict[str, str]
    body: bytes


def service_of(endpoint: str) -> str | None:
    """The origin of an endpoint that may be sent to, or else None. Endpoints come from users."""
    found = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= LONGEST_ENDPOINT else None
    if found is None:
        return None
    scheme, host = found["scheme"].lower(), found["host"].lower()
    usual = _USUAL_PORT[scheme]
    port = found["port"] or usual
    name = host if port == usual else f"{host}:{port}"
    if name in settings.PUSH_HOSTS or f"{host}:{port}" in settings.PUSH_HOSTS:
        is_allowed = scheme == "https" or _is_loopback(host)
    else:
        is_allowed = scheme == "https" and bool(_BROWSERS_OWN.fullmatch(name))
    return f"{scheme}://{name}" if is_allowed else None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def is_refused_by_apple(contact: str) -> bool:
    return bool(re.search(r"[@/.](localhost|local|invalid)(:\d+)?(/|$)", contact, re.IGNORECASE))


def contact_warning() -> str:
    """Empty if all is well. Without HTTPS no phone can subscribe, so nothing is amiss."""
    if not (settings.HTTPS_ONLY and is_refused_by_apple(settings.PUSH_CONTACT)):
        return ""
    return (
        f"Apple refuses alerts from {settings.PUSH_CONTACT}, so iPhones get none. "
        "Set WORDGAME_PUSH_CONTACT to an address on the public internet."
    )


def public_key() -> str:
    """As a browser takes it."""
    key = serialization.load_pem_private_key(_private_pem().encode(), None).public_key()
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_b64encode(key.public_bytes(*form)).decode().rstrip("=")


def _private_pem() -> str:
    """Made by whichever server needs it first."""
    key = VapidKey.objects.first()
    key = key or VapidKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})[0]
    return key.private_pem


def _new_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


def build_request(to: Subscription, message: dict[str, Any], lifetime: timedelta) -> PushRequest:
    body = http_ece.encrypt(
        msgspec.json.encode(message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_b64decode(to.p256dh + "=="),
        auth_secret=urlsafe_b64decode(to.auth + "=="),
        version="aes128gcm",
    )
    hour = int(time.time()) // HOUR
    # No `Topic`: Google's service throttles messages that can replace each other, and keeps only
    # four such topics for a phone that is offline. The device replaces them, by their tag.
    headers = {
        "Authorization": _signature(_private_pem(), to.service, settings.PUSH_CONTACT, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(lifetime.total_seconds())),
        # A sleeping Android phone holds back anything less.
        "Urgency": "high",
    }
    return PushRequest(to.endpoint, headers, body)


@lru_cache(maxsize=64)
def _signature(pem: str, service: str, contact: str, hour: int) -> str:
    """Apple asks that it be renewed no more than once an hour."""
    claims = {"aud": service, "exp": (hour + SIGNATURE_HOURS) * HOUR, "sub": contact}
    token = jwt.encode(claims, pem, algorithm="ES256")
    return f"vapid t={token},k={public_key()}"
