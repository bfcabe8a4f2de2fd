"""What the site is called, and how to reach whoever runs it."""

from urllib.parse import quote

from django.conf import settings

DEFAULT_NAME = "The Word Game"


def contact_address() -> str:
    """The contact, if it is an email address."""
    return "" if "://" in settings.CONTACT else settings.CONTACT


def contact_url() -> str:
    address = contact_address()
    return f"mailto:{quote(address, safe='@+')}" if address else settings.CONTACT


def for_templates() -> dict[str, object]:
    return {
        "site_name": settings.SITE_NAME,
        "contact": settings.CONTACT,
        "contact_url": contact_url(),
    }
