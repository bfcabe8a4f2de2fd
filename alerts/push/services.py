"""Which addresses a push may be sent to. A subscription's address comes from its user."""

import re
from ipaddress import ip_address

from django.conf import settings

LONGEST_ENDPOINT = 2000

# Google's (the second is for builds of Chromium), Mozilla's, Apple's and Microsoft's.
_BROWSERS_OWN = re.compile(
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com"
)
# Narrower than a URL, so that no parser can find another host in it than this one does.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>[1-9][0-9]{0,4}))?"
    r"/[\w.~%!$&'()*+,;=:@/?-]*",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORT = {"https": "443", "http": "80"}


def service_of(endpoint: str) -> str | None:
    """The origin of an endpoint that may be sent to, or else None."""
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


def is_refused_by_apple(contact: str) -> bool:
    return bool(re.search(r"[@/.](localhost|local|invalid)(:\d+)?(/|$)", contact, re.IGNORECASE))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
