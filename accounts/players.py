"""What a session holds, and finding the player behind it."""

import secrets
from importlib import import_module

from allauth.account import app_settings
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player, User, today

# In the session's data, because its key changes at sign-in.
GUEST_KEY = "guest"
# Ties a browser's open sockets to its session, from before a sign-in until the sign-out.
BROWSER_KEY = "browser"
# The day on which this session was last given a full lifetime.
RENEWED_KEY = "renewed"
# When whoever is at the keyboard last showed that the account is theirs.
PROVEN_KEY = "proven_at"


def name_browser(session: SessionBase) -> None:
    session.setdefault(BROWSER_KEY, secrets.token_hex(8))


def renew(session: SessionBase) -> None:
    """Changing a session restarts its lifetime. Each device does that once a day."""
    if session.get(RENEWED_KEY) != (day := today().isoformat()):
        session[RENEWED_KEY] = day


def record_proof(session: SessionBase) -> None:
    """Signing in is proof, and so is a fresh visit to the account's provider."""
    session[PROVEN_KEY] = timezone.now().timestamp()


def has_fresh_proof(session: SessionBase) -> bool:
    age = timezone.now().timestamp() - session.get(PROVEN_KEY, 0)
    return bool(age < app_settings.REAUTHENTICATION_TIMEOUT)


def player_of(user: User) -> Player:
    player, _ = Player.objects.get_or_create(user_id=user.pk, defaults={"guest_name": ""})
    player.user = user
    return player


def guest_in(session: SessionBase) -> Player | None:
    if GUEST_KEY not in session:
        return None
    try:
        player = Player.objects.get(pk=session[GUEST_KEY])
    except Player.DoesNotExist:
        return None
    return player if player.is_guest else None


def _player_for(user: User | AnonymousUser, session: SessionBase) -> Player | None:
    return player_of(user) if user.is_authenticated else guest_in(session)


def find_player(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have one. Makes no guest, so a link preview leaves no trace."""
    player = _player_for(request.user, request.session)
    if player is None:
        return None
    renew(request.session)
    if player.last_seen_on < today():
        player.last_seen_on = today()
        Player.objects.filter(pk=player.pk).update(last_seen_on=player.last_seen_on)
    return player


def player_in_session(key: str | None) -> Player | None:
    """As the database has it now, after any sign-out, new password or deactivation."""
    return open_session(key)[1]


def open_session(key: str | None) -> tuple[SessionBase, Player | None]:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return request.session, _player_for(get_user(request), request.session)


def make_guest(request: HttpRequest) -> Player:
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    name_browser(request.session)
    renew(request.session)
    return guest
