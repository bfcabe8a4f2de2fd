"""What `wordgame check --deploy` tells an operator.

An error stops people playing, a warning is unsafe or broken, and the rest is worth knowing.
"""

import os
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from email.utils import parseaddr
from stat import S_IXOTH
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.cache import cache
from django.core.checks import CheckMessage
from django.db import DatabaseError, connection
from redis import RedisError

from accounts import mail
from accounts.models import User
from alerts.push.webpush import contact_warning
from config import environment as env
from config.cli import is_migrated
from games.ops.health import check_database
from hosting.status import statuses
from invitations.models import Invitation

Findings = Iterator[CheckMessage]

READ_BY_THE_PROXY = {"WORDGAME_DOMAIN", "WORDGAME_WWW_DOMAIN"}


@checks.register(deploy=True)
def check_the_site(**kwargs: Any) -> list[CheckMessage]:
    parts = _setting_names, _address, _contacts, _secrets, _mail, _redis, _database
    return [finding for part in parts for finding in part()]


def _setting_names() -> Findings:
    """A slip in WORDGAME_ACCESS would leave a new site open."""
    known = env.names_read | READ_BY_THE_PROXY
    for name in sorted(set(os.environ) - known):
        if name.upper().startswith(("WORDGAME_", "WORD_GAME_")):
            like = get_close_matches(name.upper(), known, n=1, cutoff=0.8)
            hint = f"Did you mean {like[0]}?" if like else "docs/settings.md lists the settings."
            yield checks.Warning(f"{name} is not a setting, so it does nothing.", hint, "Settings")


def _address() -> Findings:
    if not settings.HTTPS_ONLY:
        yield checks.Warning(
            "The site does not use HTTPS, so others on the network could read passwords, and "
            "phones get no alerts. That is fine for trying it out at home.",
            "On the internet, put it behind a proxy, and set WORDGAME_URL to its https:// address.",
            "Address",
        )
    if urlsplit(env.text("WORDGAME_URL")).path.strip("/"):
        yield checks.Warning(
            f"The game cannot live under a path, so its links lead to {settings.PUBLIC_ORIGIN}/.",
            "Give it a name of its own, and take the path off WORDGAME_URL.",
            "Address",
        )
    if "*" in settings.ALLOWED_HOSTS:
        yield checks.Warning(
            "The site answers to any name, even one that somebody else points at it.",
            "List your own names in WORDGAME_ALLOWED_HOSTS, in place of the *.",
            "Address",
        )


def _contacts() -> Findings:
    if not settings.CONTACT:
        yield checks.Info(
            "Players have no way to reach you.",
            "Set WORDGAME_CONTACT to an email address or a URL.",
            "Contact",
        )
    if warning := contact_warning():
        yield checks.Info(warning, obj="Alerts")


def _secrets() -> Findings:
    if settings.DEBUG:
        yield checks.Warning(
            "Error pages show secret words and settings to whoever meets one.",
            "Remove WORDGAME_DEBUG.",
            "Secrets",
        )
    if len(settings.SECRET_KEY) < 50 or len(set(settings.SECRET_KEY)) < 5:
        yield checks.Warning(
            "The secret key could be guessed, and with it the dailies' words.",
            "Set WORDGAME_SECRET_KEY from `openssl rand -hex 32`. That signs everyone out, once.",
            "Secrets",
        )
    is_private = sys.platform == "win32" or not settings.DATA_DIR.stat().st_mode & S_IXOTH
    if connection.vendor == "sqlite" and not is_private:
        yield checks.Info(
            "Other people who use this computer may be able to read the database.",
            f"Run `chmod 700 {settings.DATA_DIR}`.",
            "Secrets",
        )


def _mail() -> Findings:
    if not mail.has_server():
        yield checks.Info(
            "No mail is sent, so a player who forgets their password has to ask an admin.",
            "Set WORDGAME_SMTP_URL.",
            "Mail",
        )
    elif parseaddr(settings.DEFAULT_FROM_EMAIL)[1].endswith("@localhost"):
        yield checks.Info(
            "Mail comes from an address at localhost, which most mail servers refuse.",
            "Set WORDGAME_MAIL_FROM to an address that your mail server may send from.",
            "Mail",
        )


def _redis() -> Findings:
    try:
        cache.get("health")
    except RedisError as error:
        yield checks.Error(
            f"It cannot be reached, so nobody can sign in. {error}",
            "Check that it is running, and that REDIS_URL is right.",
            "Redis",
        )


def _database() -> Findings:
    try:
        if not is_migrated():
            yield checks.Info(
                "It is empty or out of date, so what it holds was not checked.",
                "Run `wordgame migrate`, or start the server.",
                "Database",
            )
            return
        check_database()
    except DatabaseError as error:
        yield checks.Error(
            f"It cannot be used, so nobody can play. {str(error).splitlines()[0]}",
            "Check that it is running, that its disk has room, and that DATABASE_URL is right.",
            "Database",
        )
    else:
        yield from _contents()


def _contents() -> Findings:
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        yield checks.Info("Nobody can use /admin/.", "Run `wordgame createsuperuser`.", "Admin")
    if settings.BY_INVITATION and not Invitation.objects.open().exists():
        yield checks.Info("No link lets anyone new in.", "Run `wordgame invite`.", "Invitations")
    for status in statuses():
        if status.is_ok is False:
            yield checks.Warning(status.sentence, obj=status.name)
