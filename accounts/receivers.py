"""What signing in, signing out and a new password do, and this app's part of the download."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.http import HttpRequest

from accounts import addresses, proof
from accounts.lifecycle import merge
from accounts.models import Player, User
from accounts.players import BROWSER_KEY, GUEST_KEY, name_browser, player_of, renew
from accounts.signals import access_revoked


def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    name_browser(request.session)
    renew(request.session)
    if guest_id := request.session.get(GUEST_KEY):
        merge(guest_id, player_of(user))
        del request.session[GUEST_KEY]


def keep_guest_names(guest: Player, player: Player, **kwargs: Any) -> None:
    guest.former_guest_names.update(player=player)
    if not player.former_guest_names.filter(name=guest.guest_name).exists():
        player.former_guest_names.create(name=guest.guest_name)


def record_proof(request: HttpRequest, **kwargs: Any) -> None:
    proof.record(request.session)


def close_this_browser(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        access_revoked.send(Player, player=player_of(user), only=request.session.get(BROWSER_KEY))


def close_other_browsers(request: HttpRequest, user: User, **kwargs: Any) -> None:
    access_revoked.send(Player, player=player_of(user), keep=request.session.get(BROWSER_KEY))


def lift_lock_out(request: HttpRequest, user: User, **kwargs: Any) -> None:
    get_adapter().lift_lock_out(request, user)


def call_off_email_change(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have begun it."""
    addresses.drop_pending(user)


def export_former_names(player: Player, **kwargs: Any) -> dict[str, Any]:
    names = player.user.former_names.values("name", "given_up_at") if player.user else []
    guest_names = player.former_guest_names.values("name", "given_up_at")
    return {"former_names": list(names), "former_guest_names": list(guest_names)}
