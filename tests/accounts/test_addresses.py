"""Changing an account's address, on the site and in the admin."""

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from tests.support.accounts import (
    ask_for_reset,
    change_email,
    edit_in_admin,
    link_in,
    resend_link,
    sign_up,
)
from tests.support.pages import text_of

OLD, NEW = "ada@example.com", "new@example.com"


@pytest.fixture(autouse=True)
def user(ada, mailoutbox):
    sign_up(ada, "Ada")
    return User.objects.get()


def stored(user):
    """The user's own field, and allauth's rows with whether each is confirmed."""
    user.refresh_from_db()
    return user.email, dict(user.emailaddress_set.values_list("email", "verified"))


def test_an_unconfirmed_address_outlasts_a_typo_and_a_taken_one(
    clock, user, ada, ben, eve, mailoutbox
):
    sign_up(ben, "Ben")
    clock.jump(minutes=3)
    for wrong in ("ada@exmaple.com", "ben@example.com"):
        change_email(ada, wrong)
        assert stored(user) == (OLD, {OLD: False, wrong: False})
        assert f"You gave us {OLD}" in text_of(ada.get("/accounts/email/"))
        assert f"Email: {OLD}" in ada.get("/profile").text
    ask_for_reset(eve, OLD)
    assert mailoutbox[-1].to == [OLD]
    assert "/password/reset/key/" in mailoutbox[-1].body


@pytest.mark.parametrize("old_is_confirmed", [False, True])
def test_the_old_address_is_told_once_the_new_is_confirmed(user, ada, mailoutbox, old_is_confirmed):
    EmailAddress.objects.update(verified=old_is_confirmed)
    change_email(ada, NEW)
    ada.submit(link_in(mailoutbox[-1].body), {})
    assert stored(user) == (NEW, {NEW: True})
    notice = mailoutbox[-1]
    assert (notice.to, "was changed" in notice.body) == ([OLD], True)
    assert not [private for private in (NEW, "127.0.0.1") if private in notice.body]


def test_confirming_the_old_address_leaves_the_change_waiting(user, ada, mailoutbox):
    change_email(ada, NEW)
    ada.submit(link_in(mailoutbox[0].body), {})
    assert (stored(user), len(mailoutbox)) == ((OLD, {OLD: True, NEW: False}), 2)


def test_keeping_the_old_address_but_not_from_a_stale_page(user, ada, mailoutbox):
    change_email(ada, "typo@example.com")
    ada.submit("/accounts/email/", {"action_remove": "", "email": "typo@example.com"})
    assert stored(user) == (OLD, {OLD: False})
    change_email(ada, NEW)
    ada.submit(link_in(mailoutbox[-1].body), {})
    ada.submit("/accounts/email/", {"action_remove": "", "email": NEW})
    assert stored(user) == (NEW, {NEW: True})


def test_an_account_whose_only_address_is_not_primary_keeps_it(user, ada):
    EmailAddress.objects.update(primary=False)
    User.objects.update(email="")
    assert f"Email: {OLD}" in ada.get("/profile").text
    change_email(ada, NEW)
    assert stored(user) == (OLD, {OLD: False, NEW: False})


def test_a_link_within_the_cooldown_is_put_off_aloud(clock, user, ada, mailoutbox):
    change_email(ada, NEW)
    clock.jump(seconds=140)
    resend_link(ada, NEW)
    assert "ask for another in 40 seconds" in ada.get("/accounts/email/").text
    change_email(ada, "other@example.com")
    assert "ask for another in 40 seconds" in change_email(ada, NEW).text
    assert len(mailoutbox) == 3
    clock.jump(seconds=40)
    change_email(ada, NEW)
    assert mailoutbox[-1].to == [NEW]


def test_a_reset_for_an_unknown_address_mails_nobody_and_looks_the_same(eve, mailoutbox):
    known, unknown = (ask_for_reset(eve, email) for email in (OLD, "stranger@example.com"))
    assert known.url == unknown.url
    assert [message.to for message in mailoutbox] == [[OLD], [OLD]]


def test_an_edit_in_the_admin_leaves_one_address(user, ada, ben, admin_client):
    sign_up(ben, "Ben")
    EmailAddress.objects.update(verified=True)
    change_email(ada, "pending@example.com")
    edit_in_admin(admin_client, user, first_name="Ada")
    assert stored(user) == (OLD, {OLD: True, "pending@example.com": False})
    assert "Another account" in edit_in_admin(admin_client, user, email="BEN@example.com").text

    edit_in_admin(admin_client, user, email="New@Example.com")
    for page in (ada.get("/profile").text, ada.get("/accounts/email/").text):
        assert (NEW in page, f">{OLD}" in page) == (True, False)
    assert stored(user) == (NEW, {NEW: False})
    edit_in_admin(admin_client, user, email="")
    assert stored(user) == ("", {})


def test_so_does_an_edit_in_the_admins_list_of_addresses(user, admin_client):
    page = f"/admin/account/emailaddress/{user.emailaddress_set.get().pk}"
    admin_client.post(f"{page}/change/", {"user": user.pk, "email": NEW, "primary": "on"})
    assert stored(user) == (NEW, {NEW: False})
    admin_client.post(f"{page}/delete/", {"post": "yes"})
    assert stored(user) == ("", {})


@pytest.mark.parametrize("old_is_confirmed", [False, True])
def test_whoever_owns_a_mistyped_address_gets_no_reset(ada, eve, mailoutbox, old_is_confirmed):
    EmailAddress.objects.update(verified=old_is_confirmed)
    change_email(ada, NEW)
    mailoutbox.clear()
    ask_for_reset(eve, NEW.upper())
    assert mailoutbox == []


def test_a_reset_calls_off_a_change_that_someone_else_may_have_begun(user, ada, eve, mailoutbox):
    change_email(ada, NEW)
    confirmation = link_in(mailoutbox[-1].body)
    ask_for_reset(eve, OLD)
    form = eve.get(link_in(mailoutbox[-1].body)).url
    eve.submit(form, {"password1": "another tree 43", "password2": "another tree 43"})
    ada.submit(confirmation, {})
    assert (stored(user)[0], list(stored(user)[1])) == (OLD, [OLD])
