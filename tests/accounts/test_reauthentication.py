"""An open browser is not enough to take an account over, or to erase it."""

import pytest

from accounts.models import Player, User
from tests.support.accounts import confirm_password, sign_in, sign_up

CHANGE_EMAIL = "/accounts/email/", {"action_add": "", "email": "new@example.com"}
DELETE = "/profile/delete", {"name": "Ada"}


def addresses():
    return list(User.objects.values_list("emailaddress__email", flat=True))


@pytest.mark.parametrize(
    ("path", "form", "mailed"), [(*CHANGE_EMAIL, "new@example.com"), (*DELETE, "ada@example.com")]
)
def test_the_change_waits_for_the_password(clock, ada, mailoutbox, path, form, mailed):
    sign_up(ada, "Ada")
    clock.jump(minutes=5)
    assert 'type="password"' in ada.get(ada.submit(path, form).url).text
    assert "not your password" in confirm_password(ada, "wrong", next=path).text
    assert (addresses(), len(mailoutbox)) == (["ada@example.com"], 1)
    confirm_password(ada, next=path)
    assert addresses() != ["ada@example.com"]
    assert [message.to for message in mailoutbox[1:]] == [[mailed]]


@pytest.mark.parametrize(("path", "form"), [CHANGE_EMAIL, DELETE])
def test_whoever_has_just_signed_in_is_not_asked(clock, ada, ben, path, form):
    sign_up(ada, "Ada")
    clock.jump(days=1)
    sign_in(ben, "Ada")
    clock.jump(minutes=4)
    assert "reauthenticate" not in ben.submit(path, form).url
    assert addresses() != ["ada@example.com"]


def test_the_password_is_asked_again_after_five_minutes(clock, ada):
    sign_up(ada, "Ada")
    confirm_password(ada)
    clock.jump(minutes=5)
    assert ada.submit(*DELETE).url.startswith("/accounts/reauthenticate/")


def test_a_guest_is_not_asked(ada, mailoutbox):
    ada.create()
    ada.submit("/profile/delete", {"name": ada.me()["name"]})
    assert (Player.objects.count(), mailoutbox) == (0, [])


def test_an_account_with_no_password_needs_a_fresh_sign_in(clock, ada):
    user = User.objects.create_user("Ada", "ada@example.com")
    ada.client.force_login(user)
    clock.jump(minutes=5)
    for path, form in (CHANGE_EMAIL, DELETE, ("/accounts/password/set/", {})):
        assert "has no password" in ada.get(ada.submit(path, form).url).text
    ada.client.force_login(user)
    ada.submit(*DELETE)
    assert not User.objects.exists()
