"""Every way to set a password has the same effects, and staff reach only those below them."""

import getpass

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from accounts.signals import access_revoked
from tests.support.accounts import (
    PASSWORD,
    ask_for_reset,
    change_email,
    change_password,
    edit_in_admin,
    link_in,
    make_reset_link,
    sign_in,
    sign_up,
)
from tests.support.players import LocalPlayer

NEW = "pear tree 43"
TWICE = {"password1": NEW, "password2": NEW}


def use(link):
    browser = LocalPlayer()
    return browser.submit(browser.get(link_in(link)).url, TWICE)


@pytest.mark.parametrize("way", ["change", "set", "reset", "link", "admin", "command"])
def test_what_follows_a_new_password(ada, admin_client, mailoutbox, listen, monkeypatch, way):
    sign_up(ada, "Ada")
    change_email(ada, "thief@example.com")
    user = User.objects.get(username="Ada")
    for _ in range(5):
        sign_in(LocalPlayer(), "Ada", "wrong")
    revoked = []
    listen(access_revoked, lambda player, **kwargs: revoked.append(player.name))

    if way == "change":
        change_password(ada, NEW)
    elif way == "set":
        user.set_unusable_password()
        user.save()
        ada.client.force_login(user)
        revoked.clear()
        ada.submit("/accounts/password/set/", TWICE)
    elif way == "reset":
        ask_for_reset(LocalPlayer(), "ada@example.com")
        use(mailoutbox[-1].body)
    elif way == "link":
        use(make_reset_link(admin_client, user))
    elif way == "admin":
        admin_client.post(f"/admin/accounts/user/{user.pk}/password/", TWICE)
    else:
        monkeypatch.setattr(getpass, "getpass", lambda prompt: NEW)
        call_command("changepassword", "Ada")

    assert revoked == ["Ada"]
    assert (mailoutbox[-1].to, "password" in mailoutbox[-1].subject) == (["ada@example.com"], True)
    assert "/reset/key/" not in mailoutbox[-1].body
    assert [address.email for address in user.emailaddress_set.all()] == ["ada@example.com"]
    assert sign_in(LocalPlayer(), "Ada", NEW).status_code == 302


def test_staff_change_their_own_on_the_sites_page(ada):
    sign_up(ada, "Ada")
    User.objects.update(is_staff=True, is_superuser=True)
    own = f"/admin/accounts/user/{User.objects.get().pk}"
    form = TWICE | {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    for path in ("/admin/password_change/", f"{own}/password/", f"{own}/reset-link/"):
        assert ada.get(path).url == ada.submit(path, form).url == "/accounts/password/change/"
    assert User.objects.get().check_password(PASSWORD)


def test_a_reset_link_works_once_and_only_its_making_is_recorded(ada, admin_client):
    sign_up(ada, "Ada")
    user = User.objects.get(username="Ada")
    page = f"/admin/accounts/user/{user.pk}"
    assert f"{page}/reset-link/" in admin_client.get(f"{page}/change/").text
    assert "/reset/key/" not in admin_client.get(f"{page}/reset-link/").text
    link = make_reset_link(admin_client, user)
    assert LogEntry.objects.get(action_flag=CHANGE).change_message == (
        "Made a link to reset the password."
    )
    use(link)
    assert "no longer works" in ada.get(link_in(link)).text


@pytest.fixture
def helper(ada):
    """Has every permission that there is, but is no superuser."""
    sign_up(ada, "Ada")
    User.objects.update(is_staff=True)
    User.objects.get().user_permissions.set(Permission.objects.all())
    return ada.client


def test_a_moderator_makes_no_links(ada, ben):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    call_command("appoint_moderator", "Ada")
    page = f"/admin/accounts/user/{User.objects.get(username='Ben').pk}/reset-link/"
    assert ada.submit(page, {}).status_code == 403


@pytest.mark.parametrize("rank", ["is_superuser", "is_staff"])
def test_other_staff_cannot_get_into_a_staff_account(helper, rank):
    boss = User.objects.create_user("Boss", "boss@example.com", PASSWORD, **{rank: True})
    address = boss.emailaddress_set.create(email=boss.email, primary=True)
    page, mine = f"/admin/accounts/user/{boss.pk}", "mine@example.com"
    connection = {"user": boss.pk, "provider": "github", "uid": "1", "extra_data": "{}"}
    tries = {
        f"{page}/reset-link/": {},
        f"{page}/password/": TWICE,
        f"{page}/change/": {"email": mine},
        f"{page}/delete/": {"post": "yes"},
        "/admin/accounts/user/": {
            "action": "delete_selected",
            "_selected_action": boss.pk,
            "post": "yes",
        },
        "/admin/account/emailaddress/add/": {"user": boss.pk, "email": mine, "verified": "on"},
        f"/admin/account/emailaddress/{address.pk}/change/": {"email": mine},
        "/admin/socialaccount/socialaccount/add/": connection,
        f"/admin/auth/group/{Group.objects.create(name='Mine').pk}/change/": {"name": "Mine"},
    }
    assert {path: helper.post(path, form).status_code for path, form in tries.items()} == (
        dict.fromkeys(tries, 403)
    )
    verifying = {"action": "make_verified", "_selected_action": address.pk}
    helper.post("/admin/account/emailaddress/", verifying)
    assert not boss.emailaddress_set.get().verified
    assert not SocialAccount.objects.exists()


def test_they_can_help_a_player_but_not_promote_one(helper):
    player = User.objects.create_user("Ben", "ben@example.com")
    assert edit_in_admin(helper, player, is_superuser="on", is_staff="on").status_code == 302
    use(make_reset_link(helper, player))
    player.refresh_from_db()
    assert (player.check_password(NEW), player.is_superuser, player.is_staff) == (
        True,
        False,
        False,
    )


def test_signing_up_hashes_the_password_outside_any_transaction(transactional_db, monkeypatch):
    """SQLite would hold up every move meanwhile, and PostgreSQL might end the transaction."""
    encode, in_transaction = MD5PasswordHasher.encode, []

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    sign_up(LocalPlayer(), "ada")
    assert in_transaction == [False]
    assert User.objects.get().check_password(PASSWORD)
