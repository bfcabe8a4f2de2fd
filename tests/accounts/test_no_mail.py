"""A site with no mail server."""

import runpy

import pytest

from accounts.models import User
from tests.support.accounts import (
    ask_for_reset,
    change_email,
    delete_profile,
    link_in,
    make_reset_link,
    resend_link,
    sign_in,
    sign_up,
)
from tests.support.pages import text_of
from tests.support.server import ROOT

PUBLIC = {"WORDGAME_URL": "https://words.example.com", "WORDGAME_PROXY_COUNT": "1"}


@pytest.fixture
def start(settings, monkeypatch):
    """Takes the way of sending mail from the settings that these variables give."""

    def start_with(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.EMAIL_BACKEND = runpy.run_path(ROOT / "config" / "settings.py")["EMAIL_BACKEND"]

    return start_with


@pytest.mark.parametrize(
    "variables",
    [PUBLIC, {"WORDGAME_URL": "http://words.example.com"}, {"WORDGAME_PROXY_COUNT": "1"}],
)
def test_a_public_site_prints_nothing_and_promises_nothing(start, ada, ben, capfd, variables):
    start(variables)
    assert "does not send email" in ada.get("/accounts/signup/").text
    sign_up(ada, "Ada")
    resend_link(ada, "ada@example.com")
    change_email(ada, "new@example.com")
    email_page, reset_page = ada.get("/accounts/email/"), ask_for_reset(ben, "new@example.com")
    for page in map(text_of, (email_page, reset_page)):
        assert "does not send email" in page
        assert not [claim for claim in ("We have emailed", "We write", "Send the") if claim in page]
    assert "Check your email" not in ben.get("/accounts/password/reset/done/").text
    assert sign_in(ben, "new@example.com").status_code == 302
    delete_profile(ada)
    assert capfd.readouterr() == ("", "")


def test_an_admin_gets_a_player_with_no_address_back_in(start, ada, ben, admin_client, capfd):
    start(PUBLIC)
    sign_up(ada, "Ada", email="")
    link = make_reset_link(admin_client, User.objects.get(username="Ada"))
    ben.submit(
        ben.get(link_in(link)).url, {"password1": "pear tree 43", "password2": "pear tree 43"}
    )
    assert (ben.me()["name"], ada.me()["guest"]) == ("Ada", True)
    assert capfd.readouterr() == ("", "")


def test_a_site_at_home_prints_its_mail_and_says_so(start, ada, ben, capfd):
    start({})
    sign_up(ada, "Ada")
    done = ben.get(ask_for_reset(ben, "ada@example.com").url)
    for page in map(text_of, (done, ada.get("/"))):
        assert "printed where the game was started" in page
        assert "Check your email" not in page
    assert "/password/reset/key/" in capfd.readouterr().out
