"""One guest in several browsers: the code that links another, and cutting the others off.

A code gives away its maker's games, and never gets its maker anything. So a guest that the second
browser already had is set aside there, and is not merged. Whoever merges the two afterwards cuts
off every other device by doing so.

A way back is such a code, made by an admin for a guest who has lost their browser. Using it cuts
off every other: the lost one may be a shared computer, and nobody can take a guest over unnoticed.
"""

import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.lifecycle import lock_player, merge, revoke
from accounts.models import Device, Link, Player
from accounts.name_changes import rename_guest
from accounts.players import BROWSER_KEY, GUEST_KEY, LINKS_KEY, device_keys, name_browser, renew
from accounts.signals import access_revoked
from accounts.user_agents import label_of

LINK_LIFETIME = timedelta(minutes=10)
# Long enough to be passed on by a teacher, or by mail.
WAY_BACK_LIFETIME = timedelta(days=1)


def own_devices(session: SessionBase) -> QuerySet[Device]:
    """This browser, once for each linked guest that it holds."""
    return Device.objects.filter(key__in=device_keys(session))


def other_devices(session: SessionBase, guest: Player) -> QuerySet[Device]:
    return guest.devices.exclude(key__in=device_keys(session))


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(expires_at__gt=timezone.now())


def find_link(code: str) -> Link | None:
    """Used or not."""
    links = live_links().filter(digest=_digest(code), player__user=None)
    return links.select_related("player", "used_by").first()


def is_open_to(link: Link, session: SessionBase) -> bool:
    """It is unused, or this browser used it and never got the reply."""
    device = link.used_by
    if device is None:
        return True
    return device.browser == session.get(BROWSER_KEY) and device.key not in device_keys(session)


@transaction.atomic
def make_link(request: HttpRequest, guest: Player, code: str) -> Link | None:
    """In place of any earlier one. None if this browser has just lost the guest."""
    if not _hold(request, guest):
        return None
    Link.objects.filter(player=guest).delete()
    expires_at = timezone.now() + LINK_LIFETIME
    return Link.objects.create(player=guest, digest=_digest(code), expires_at=expires_at)


@transaction.atomic
def make_way_back(guest: Player, code: str) -> Link | None:
    """In place of any earlier code. None if the guest has just signed in, or been deleted."""
    lock_player(guest.pk)
    if not Player.objects.filter(pk=guest.pk, user=None).exists():
        return None
    Link.objects.filter(player=guest).delete()
    expires_at = timezone.now() + WAY_BACK_LIFETIME
    return Link.objects.create(
        player=guest, digest=_digest(code), expires_at=expires_at, is_way_back=True
    )


@transaction.atomic
def use_link(request: HttpRequest, link: Link, set_aside: Collection[Player]) -> bool:
    """Become the link's guest, and keep these others. False if it has just been used or ended."""
    for player_id in sorted({link.player_id, *(guest.pk for guest in set_aside)}):
        lock_player(player_id)
    current = live_links().filter(pk=link.pk).first()
    if current is None or not is_open_to(current, request.session):
        return False
    name_browser(request.session)
    own_devices(request.session).exclude(player__in=[link.player, *set_aside]).delete()
    for guest in set_aside:
        _hold(request, guest)
    if own_devices(request.session).filter(player=link.player).exists():
        current.delete()
    else:
        device = current.used_by or _add_device(request, link.player, secrets.token_hex(8))
        Link.objects.filter(pk=link.pk).update(used_by=device)
        _move_to_a_new_session(request)
        request.session[LINKS_KEY] = [*request.session.get(LINKS_KEY, []), device.key]
    if link.is_way_back:
        _keep_only(request.session, link.player)
    request.session[GUEST_KEY] = link.player_id
    renew(request.session)
    return True


@transaction.atomic
def cut_off_others(request: HttpRequest, guest: Player) -> None:
    """And the code that waits, which one of them may have made or seen."""
    # Of two that cut each other off at once, the second finds that it no longer may.
    if _hold(request, guest):
        revoke(other_devices(request.session, guest))
        Link.objects.filter(player=guest).delete()


@transaction.atomic
def unlink(session: SessionBase, guest: Player) -> bool:
    """Take this browser off a guest. False if it is the last, since the games would be lost."""
    lock_player(guest.pk)
    if not other_devices(session, guest).exists():
        return False
    revoke(own_devices(session).filter(player=guest))
    Link.objects.filter(player=guest, is_way_back=False).delete()
    return True


@transaction.atomic
def forget(session: SessionBase, guests: Collection[Player]) -> None:
    """A guest's signing out, for a shared computer. Their results and other devices stay."""
    for guest in sorted(guests, key=lambda one: one.pk):
        lock_player(guest.pk)
        access_revoked.send(Player, player=guest, only=session.get(BROWSER_KEY))
    own_devices(session).delete()
    # A way back is for whoever left this browser behind.
    Link.objects.filter(player__in=guests, is_way_back=False).delete()
    session.flush()


def merge_guests(request: HttpRequest, guests: Sequence[Player]) -> bool:
    """Make one of this browser's guests, with the first one's name. False if it has lost one."""
    with transaction.atomic():
        if not all(_hold(request, guest) for guest in sorted(guests, key=lambda one: one.pk)):
            return False
        for guest in guests:
            cut_off_others(request, guest)
        # The last to be linked is the one that none of this browser's earlier sessions holds.
        kept = own_devices(request.session).latest("pk").player
    if kept != guests[0]:
        rename_guest(kept, guests[0].guest_name)
    for guest in guests:
        if guest != kept:
            merge(guest.pk, kept, request.session[BROWSER_KEY])
    request.session[GUEST_KEY] = kept.pk
    return True


def _hold(request: HttpRequest, guest: Player) -> bool:
    """Lock a guest that this session was found to have, and say whether it still has."""
    lock_player(guest.pk)
    name_browser(request.session)
    if Player.objects.filter(pk=guest.pk, is_linked=False).update(is_linked=True):
        _add_device(request, guest, request.session[BROWSER_KEY])
    return own_devices(request.session).filter(player=guest).exists()


def _keep_only(session: SessionBase, guest: Player) -> None:
    """The browser of a guest who was never linked has no row, and is cut off by the flag."""
    Player.objects.filter(pk=guest.pk).update(is_linked=True)
    other_devices(session, guest).delete()
    access_revoked.send(Player, player=guest, keep=session[BROWSER_KEY])


def _add_device(request: HttpRequest, guest: Player, key: str) -> Device:
    label = label_of(request.headers.get("User-Agent", ""))
    return guest.devices.create(key=key, browser=request.session[BROWSER_KEY], label=label)


def _move_to_a_new_session(request: HttpRequest) -> None:
    """Whoever planted or copied the old cookie gains nothing.

    `cycle_key` would also end the old session, and then a lost reply would lose its own guest.
    """
    old = request.session
    request.session = type(old)()
    request.session.update(dict(old.items()))


def _digest(code: str) -> str:
    """Keyed, so that a copy of the table is no help in trying every code."""
    return salted_hmac("accounts.link", code, algorithm="sha256").hexdigest()
