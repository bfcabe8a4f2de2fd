"""Every limit on the account pages gives its wait."""

import pytest

from accounts.models import User
from tests.support.accounts import ask_for_reset, link_in, sign_in, sign_up
from tests.support.players import LocalPlayer

NEW_PASSWORD = {"password1": "pear tree 43", "password2": "pear tree 43"}


def lock_out(player, login):
    for _ in range(5):
        sign_in(player, login, "wrong")


def test_a_lock_out_gives_its_time(clock, ada, ben):
    sign_up(ada, "Ada")
    lock_out(ben, "Ada")
    assert "Try again in 5 minutes" in sign_in(ben, "Ada").text
    clock.jump(seconds=270)
    assert "Try again in 30 seconds" in sign_in(ben, "Ada").text
    clock.jump(seconds=30)
    assert sign_in(ben, "Ada").status_code == 302


def test_a_lock_out_holds_under_each_of_the_sites_names(settings, ada, ben):
    settings.ALLOWED_HOSTS = ["testserver", "words.example"]
    sign_up(ada, "Ada")
    lock_out(ben, "Ada")
    ben.client.defaults["HTTP_HOST"] = "words.example"
    assert "Too many wrong passwords" in sign_in(ben, "Ada").text


@pytest.mark.parametrize("login", ["ADA", "ada@example.com"])
@pytest.mark.parametrize("by", ["reset", "admin"])
def test_a_new_password_ends_a_lock_out(ada, ben, mailoutbox, admin_client, login, by):
    sign_up(ada, "Ada")
    lock_out(ben, login)
    if by == "reset":
        ask_for_reset(ben, "ada@example.com")
        ben.submit(ben.get(link_in(mailoutbox[-1].body)).url, NEW_PASSWORD)
    else:
        user = User.objects.get(username="Ada")
        admin_client.post(f"/admin/accounts/user/{user.pk}/password/", NEW_PASSWORD)
    assert sign_in(LocalPlayer(), login, "pear tree 43").status_code == 302


def assert_told_to_wait(response, seconds):
    assert (response.status_code, response["Retry-After"]) == (429, str(seconds))
    assert "The Word Game" in response.text
    assert f"Try again in {seconds} seconds" in response.text


def test_a_sixth_reset_request(clock, ada):
    for _ in range(5):
        ask_for_reset(ada, "ada@example.com")
        clock.jump(seconds=3)
    assert_told_to_wait(ask_for_reset(ada, " ADA@example.com"), 45)
    clock.jump(seconds=45)
    assert ask_for_reset(ada, "ada@example.com").status_code == 302


@pytest.mark.parametrize(
    ("limit", "page"),
    [
        ("change_password", "password/change"),
        ("change_password", "password/set"),
        ("login", "login"),
        ("manage_email", "email"),
        ("reauthenticate", "reauthenticate"),
        ("reset_password_from_key", "password/reset/key/1-key"),
        ("signup", "signup"),
    ],
)
def test_the_other_limits(clock, settings, ada, limit, page):
    if limit not in {"login", "signup"}:
        sign_up(ada, "Ada")
    settings.ACCOUNT_RATE_LIMITS = {limit: "1/m/ip"}
    ada.submit(f"/accounts/{page}/", {})
    clock.jump(seconds=20)
    assert_told_to_wait(ada.submit(f"/accounts/{page}/", {}), 40)
