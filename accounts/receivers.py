"""What signing in and signing out do, and this app's part of the download."""

from typing import Any

from django.http import HttpRequest

from accounts import proof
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


def record_proof(request: HttpRequest, **kwargs: Any) -> None:
    proof.record(request.session)


def close_this_browser(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        access_revoked.send(Player, player=player_of(user), only=request.session.get(BROWSER_KEY))


def export_former_names(player: Player, **kwargs: Any) -> dict[str, Any]:
    names = player.user.former_names.values("name", "given_up_at") if player.user else []
    guest_names = player.former_guest_names.values("name", "given_up_at")
    return {"former_names": list(names), "former_guest_names": list(guest_names)}
