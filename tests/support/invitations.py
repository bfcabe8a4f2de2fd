"""Coming into a site that is by invitation."""

from accounts.models import Player
from invitations.models import Invitation
from tests.support.players import LocalPlayer


def invite(**fields):
    return Invitation.objects.create(**fields)


def come_in(invitation, player=None):
    player = player or LocalPlayer()
    player.get(invitation.path)
    assert player.submit(invitation.path, {}).status_code == 302
    return player


def is_in(player):
    response = player.get("/api/me")
    if response.status_code != 200:
        assert (response.status_code, response.json()["error"]["code"]) == (403, "not_invited")
    return response.status_code == 200


def uses_of(invitation):
    invitation.refresh_from_db()
    return invitation.uses


def player_behind(browser):
    session = browser.client.session
    if "guest" in session:
        return Player.objects.get(pk=session["guest"])
    return Player.objects.get(user=session["_auth_user_id"])


def start_afresh(browser):
    browser.submit("/devices", {"action": "forget", "guest": player_behind(browser).pk})
