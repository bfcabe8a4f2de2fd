"""Signing in and out, merging a guest into an account, deletion, the download and tidying."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Challengers, Device, Player, User, today
from accounts.players import (
    BROWSER_KEY,
    GUEST_KEY,
    LINKS_KEY,
    guests_in,
    name_browser,
    player_of,
    record_proof,
    renew,
)
from accounts.signals import access_revoked, guest_merging, history_changing, player_leaving
from common import postgres


def lock_players(*ids: int | None) -> list[Player]:
    """Gives those who still exist, as signing in or a deletion may just have ended one.

    Whatever locks several kinds of row takes them in this order: players, games, the rest.
    """
    # Without `no_key`, a game that is ending could not add karma, while we wait for that game.
    held = Player.objects.select_for_update(no_key=True)
    return list(held.filter(pk__in=[one for one in ids if one]).order_by("pk"))


def lock_player(player_id: int | None) -> Player | None:
    return next(iter(lock_players(player_id)), None)


def signed_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    name_browser(request.session)
    renew(request.session)
    record_proof(request.session)
    for guest in guests_in(request.session):
        merge(guest.pk, player_of(user), request.session[BROWSER_KEY])
    for key in (GUEST_KEY, LINKS_KEY):
        request.session.pop(key, None)


def signed_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        access_revoked.send(Player, player=player_of(user), only=request.session.get(BROWSER_KEY))


def revoke(devices: QuerySet[Device]) -> None:
    """Their sessions stop being that guest, and their sockets and alerts end."""
    for device in devices.select_related("player"):
        access_revoked.send(Player, player=device.player, only=device.browser)
    devices.delete()


def merge(guest_id: int, player: Player, browser: str = "") -> None:
    """Move all that a guest has to another player. A second call finds no guest and does nothing.

    Of a linked guest's devices, only `browser` goes along.
    """
    postgres.allow(postgres.LONG_QUERIES)
    history_changing.send(Player, player_ids=[guest_id, player.pk])
    _merge(guest_id, player, browser)


@transaction.atomic
def _merge(guest_id: int, player: Player, browser: str) -> None:
    pair = lock_players(guest_id, player.pk)
    guest = next((p for p in pair if p.pk == guest_id and p.is_guest), None)
    # The browser may have been cut off since it was last checked.
    if guest is None or (guest.is_linked and not guest.devices.filter(browser=browser).exists()):
        return
    revoke(guest.devices.exclude(browser=browser))
    _clear_out(guest, partial(guest_merging.send, Player, guest=guest, player=player))
    guest.karma_entries.exclude(key__in=player.karma_entries.values("key")).update(player=player)
    guest.former_guest_names.update(player=player)
    player.former_guest_names.create(name=guest.guest_name)
    # The account's own choices stand, if it has made them.
    undecided = Player.objects.filter(pk=player.pk, challengers=Challengers.ANYONE)
    undecided.update(challengers=guest.challengers)
    undecided = Player.objects.filter(pk=player.pk, word_language="")
    undecided.update(word_language=guest.word_language, word_length=guest.word_length)
    undecided = Player.objects.filter(pk=player.pk, page_language="")
    undecided.update(page_language=guest.page_language)
    guest.delete()


def delete_player(player: Player) -> None:
    postgres.allow(postgres.LONG_WORK)
    history_changing.send(Player, player_ids=[player.pk])
    with transaction.atomic():
        lock_player(player.pk)
        access_revoked.send(Player, player=player)
        _clear_out(player, partial(player_leaving.send, Player, player=player))
        (player.user or player).delete()


def _clear_out(player: Player, sweep: Callable[[], object]) -> None:
    """Leave nothing that another tab has written for a player who is about to be deleted.

    Only the full lock stops new rows from naming them. Taken first, it would deadlock with a game
    of theirs that is ending, and paying them karma. So it waits until the first sweep holds their
    games, and the second sweep takes whatever came in between.
    """
    sweep()
    list(Player.objects.select_for_update().filter(pk=player.pk))
    sweep()


def purge_idle_guests() -> int:
    cutoff = today() - timedelta(days=settings.GUEST_IDLE_DAYS)
    idle = list(Player.objects.filter(user=None, last_seen_on__lt=cutoff))
    for guest in idle:
        delete_player(guest)
    return len(idle)


def export_former_names(player: Player, **kwargs: Any) -> dict[str, Any]:
    names = player.user.former_names.values("name", "given_up_at") if player.user else []
    guest_names = player.former_guest_names.values("name", "given_up_at")
    return {"former_names": list(names), "former_guest_names": list(guest_names)}


def export_devices(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"devices": list(player.devices.values("label", "linked_at"))}
