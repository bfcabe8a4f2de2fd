"""Linking a guest's devices, through the API."""

from tests.support.players import LocalPlayer

INSTAGRAM = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Mobile/15E148 Instagram 360.0"
SAFARI = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Mobile/15E148 Safari/604.1"


def code_of(player):
    return player.post("/api/me/link", {}).json()["code"]


def use(player, code):
    return player.post("/api/me/link/use", {"code": code})


def linked_to(player, device=None):
    device = device or LocalPlayer()
    response = use(device, code_of(player))
    assert response.status_code == 200, response.content
    return device


def cut_off(player):
    return player.post("/api/me/devices/cut-off", {})


def sees(player, code):
    return player.get(f"/api/games/{code}").status_code == 200
