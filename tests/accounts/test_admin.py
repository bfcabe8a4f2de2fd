"""An admin finds a player by any name that they have gone by."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import FormerGuestName, Player
from tests.support.accounts import delete_profile, sign_in, sign_up


def found(admin_client, table, name):
    page = admin_client.get(f"/admin/accounts/{table}/", {"q": name})
    return list(page.context["cl"].result_list)


@pytest.fixture
def names(match):
    """Ada has won a game and had three names as a guest, on two devices."""
    laptop, phone = match.first, match.second.second_tab()
    match.finish()
    given = laptop.me()["name"]
    laptop.post("/api/me/name", {"name": "Robin"})
    sign_up(laptop, "Ada")
    Player.objects.filter(user=None).update(guest_name="Guest Rival")
    phone.client.cookies.clear()
    phone.post("/api/me/name", {"name": "Bobbin"})
    sign_in(phone, "Ada")
    return [given, "Guest Robin", "Guest Bobbin"]


def test_every_guest_name_leads_to_the_account(admin_client, names):
    for name in names:
        assert [user.username for user in found(admin_client, "user", name)] == ["Ada"]
        assert [player.name for player in found(admin_client, "player", name)] == ["Ada"]
        assert [row.player.name for row in found(admin_client, "karmaentry", name)] == ["Ada"]
    by_two_names = found(admin_client, "player", "bin")
    assert [(player.name, player.points) for player in by_two_names] == [("Ada", 1)]


def test_an_account_has_no_guest_name_that_nobody_saw(names):
    def stored():
        return sorted(Player.objects.values_list("guest_name", flat=True))

    assert stored() == ["", "Guest Rival"]
    Player.objects.exclude(user=None).update(guest_name="Calm Otter")  # As a release left it.
    migration = import_module("accounts.migrations.0004_guest_names")
    migration.clear_unseen_names(apps, connection.schema_editor())
    assert stored() == ["", "Guest Rival"]


def test_the_names_are_in_the_download_and_go_with_the_account(match, names):
    download = match.first.get("/profile/export").json()
    assert {former["name"] for former in download["former_guest_names"]} >= set(names)
    delete_profile(match.first)
    assert not FormerGuestName.objects.exists()
