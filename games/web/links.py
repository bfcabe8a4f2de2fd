"""The address in a link that is meant for someone else's device."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from games.web.responses import origin_of

# Containers and VPNs give a computer more addresses, but seldom from this range.
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


def shared_origin_of(request: HttpRequest) -> str:
    """Someone who plays on the server's own computer shares its address on their network."""
    origin = origin_of(request)
    if settings.PUBLIC_ORIGIN or not _is_loopback(origin) or not (address := _network_address()):
        return origin
    parts = urlsplit(origin)
    return f"{parts.scheme}://{address}" + (f":{parts.port}" if parts.port else "")


def shared_host_of(request: HttpRequest) -> str:
    """The same, as someone would type it."""
    return shared_origin_of(request).partition("://")[2]


def reach_of(request: HttpRequest) -> Literal["computer", "network", "as_usual"]:
    """Where a shared link opens."""
    shared = shared_origin_of(request)
    if _is_loopback(shared):
        return "computer"
    return "as_usual" if shared == origin_of(request) else "network"


def _is_loopback(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _network_address() -> IPv4Address | None:
    """The server allows each address that it listens at."""
    addresses = []
    for host in settings.ALLOWED_HOSTS:
        with suppress(ValueError):
            addresses.append(IPv4Address(host))
    usable = [a for a in addresses if not (a.is_loopback or a.is_link_local or a.is_unspecified)]
    # A computer takes the first address of each network that it makes for virtual machines.
    return min(usable, key=lambda a: (a.packed[-1] == 1, a not in _HOME_NETWORKS), default=None)
