"""What the site is called, and how to reach whoever runs it."""

import re
from urllib.parse import quote

from django.conf import settings
from django.utils.text import slugify

DEFAULT_NAME = "The Word Game"


def is_renamed() -> bool:
    return settings.SITE_NAME != DEFAULT_NAME


def short_name() -> str:
    """For under an icon. An operator's own name is not ours to shorten."""
    return settings.SITE_NAME if is_renamed() else DEFAULT_NAME.removeprefix("The ")


def file_name(usual: str) -> str:
    """How a download's name begins."""
    return (is_renamed() and slugify(settings.SITE_NAME, allow_unicode=True)) or usual


def contact_address() -> str:
    """The contact, if it is an email address."""
    return "" if "://" in settings.CONTACT else settings.CONTACT


def link_to(contact: str) -> str:
    is_address = contact and "://" not in contact
    return f"mailto:{quote(contact, safe='@+')}" if is_address else contact


def for_push_services(contact: str) -> str:
    """As a link, if they will take it: they want mailto: or https://, on the public internet."""
    link = link_to(contact)
    host = r"([a-zA-Z0-9-]+\.)+(?!(?i:local|localhost|invalid)\b)[a-zA-Z]+"
    return link if re.fullmatch(rf"(mailto:[^@]+@|https://){host}(/[!-~]*)?", link) else ""


def for_templates() -> dict[str, object]:
    return {
        "site_name": settings.SITE_NAME,
        "contact": settings.CONTACT,
        "contact_url": link_to(settings.CONTACT),
    }
