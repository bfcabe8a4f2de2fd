"""What a session holds, and finding the player behind it."""

import secrets
from collections.abc import Collection
from importlib import import_module
from typing import Any, NamedTuple

from allauth.account import app_settings
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.access import insiders
from accounts.models import Device, Player, User, today
from common.wording import language_asked_for

# In the session's data, because its key changes at sign-in.
GUEST_KEY = "guest"
# Ties a browser's open sockets to its session, from before a sign-in until the sign-out.
BROWSER_KEY = "browser"
# The keys of the `Device` rows that this browser got by using links.
LINKS_KEY = "links"
# The day on which this session was last given a full lifetime.
RENEWED_KEY = "renewed"
# When whoever is at the keyboard last showed that the account is theirs.
PROVEN_KEY = "proven_at"
_FOUND_AHEAD = "wordgame.player"


class Visitor(NamedTuple):
    player_id: int
    user_id: str | None
    browser: str | None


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


def device_keys(session: SessionBase | dict[str, Any]) -> list[str]:
    """The browser that a guest began in has its own name for a key."""
    return [session.get(BROWSER_KEY, ""), *session.get(LINKS_KEY, [])]


def _linked_guests(session: SessionBase) -> QuerySet[Player]:
    return Player.objects.filter(devices__key__in=device_keys(session), user=None)


def guest_in(session: SessionBase) -> Player | None:
    if GUEST_KEY not in session:
        return None
    try:
        player = Player.objects.get(pk=session[GUEST_KEY])
    except Player.DoesNotExist:
        player = None
    if player and not player.is_linked:
        return player if player.is_guest else None
    held = list(_linked_guests(session).order_by("devices"))
    if player in held:
        return player
    if not held:
        return None
    # That guest has gone, or has cut this browser off. One that was set aside comes back.
    session[GUEST_KEY] = held[0].pk
    return held[0]


def guests_in(session: SessionBase) -> list[Player]:
    """The guest that this browser is, and then any that it has set aside."""
    if (guest := guest_in(session)) is None:
        return []
    if LINKS_KEY not in session:
        return [guest]
    return [guest, *_linked_guests(session).exclude(pk=guest.pk).order_by("devices")]


def find_player(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have one. Makes no guest, so a link preview leaves no trace."""
    who, player = request.META.pop(_FOUND_AHEAD, (None, None))
    return player if who == _who_is_asking(request) else _look_up_player(request)


def find_player_ahead(request: HttpRequest) -> Player | None:
    """For middleware. The next `find_player` takes this answer, so the request costs no more."""
    player = _look_up_player(request)
    request.META[_FOUND_AHEAD] = (_who_is_asking(request), player)
    return player


def _who_is_asking(request: HttpRequest) -> tuple[object, ...]:
    return (request.user.pk, request.session.get(GUEST_KEY), *device_keys(request.session))


def _look_up_player(request: HttpRequest) -> Player | None:
    user = request.user
    player = player_of(user) if user.is_authenticated else guest_in(request.session)
    if player is None:
        return None
    if LINKS_KEY in request.session and request.session.get(RENEWED_KEY) != today().isoformat():
        _linked_guests(request.session).update(last_seen_on=today())  # None is purged as idle.
    renew(request.session)
    if player.last_seen_on < today():
        player.last_seen_on = today()
        Player.objects.filter(pk=player.pk).update(last_seen_on=player.last_seen_on)
    return player


def visitors_in(keys: Collection[str | None]) -> dict[str | None, Visitor]:
    """Who is behind each session now, after any sign-out, new password or deactivation.

    It makes the checks of Django's `get_user`, but in a few queries for any number of sessions.
    On a site that is by invitation, an outsider is nobody.
    """
    plain = [key for key in keys if key and key.isascii() and key.isalnum()]
    store = import_module(settings.SESSION_ENGINE).SessionStore()
    lasting = Session.objects.filter(pk__in=plain, expire_date__gt=timezone.now())
    sessions = {key: store.decode(data) for key, data in lasting.values_list("pk", "session_data")}
    guest_ids, user_ids = (
        {data[name] for data in sessions.values() if name in data}
        for name in (GUEST_KEY, SESSION_KEY)
    )
    guests = dict(Player.objects.filter(pk__in=guest_ids, user=None).values_list("pk", "is_linked"))
    linked = [pk for pk, is_linked in guests.items() if is_linked]
    devices = set(Device.objects.filter(player__in=linked).values_list("player", "key"))
    users = User.objects.filter(pk__in=user_ids, is_active=True).select_related("player")
    accounts = {
        (str(user.pk), user.get_session_auth_hash()): (
            getattr(user, "player", None) or player_of(user)
        )
        for user in users
    }

    def player_in(data: dict[str, Any]) -> int | None:
        if SESSION_KEY not in data:
            guest_id: int = data.get(GUEST_KEY, 0)
            is_listed = any((guest_id, key) in devices for key in device_keys(data))
            return guest_id if guest_id in guests and (is_listed or not guests[guest_id]) else None
        if data.get(BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
            return None
        player = accounts.get((data[SESSION_KEY], data.get(HASH_SESSION_KEY, "")))
        return player.pk if player else None

    visitors = {
        key: Visitor(player_id, data.get(SESSION_KEY), data.get(BROWSER_KEY))
        for key, data in sessions.items()
        if (player_id := player_in(data))
    }
    inside = insiders({visitor.player_id for visitor in visitors.values()})
    return {key: visitor for key, visitor in visitors.items() if visitor.player_id in inside}


def make_guest(request: HttpRequest) -> Player:
    """They keep a language that this browser chose while it had no player."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    guest = Player.objects.create(
        page_language=chosen if chosen in dict(settings.LANGUAGES) else "",
        browser_language=language_asked_for(request.headers.get("Accept-Language", "")),
    )
    become_guest(request.session, guest.pk)
    return guest


def become_guest(session: SessionBase, guest_id: int) -> None:
    session[GUEST_KEY] = guest_id
    name_browser(session)
    renew(session)
