"""A mail server that refuses, at each place where mail is sent."""

import hmac
import runpy

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from tests.support.accounts import (
    ask_for_reset,
    change_email,
    delete_profile,
    link_in,
    resend_link,
    sign_up,
)
from tests.support.mail import Inbox, mail_server
from tests.support.pages import text_of
from tests.support.server import ROOT
from tests.support.services import free_port


@pytest.fixture
def port(settings):
    settings.EMAIL_BACKEND = "accounts.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return settings.EMAIL_PORT


@pytest.fixture
def inbox(port):
    with mail_server(port) as inbox:
        yield inbox


def assert_told_of_failure(player):
    page = text_of(player.get("/accounts/email/"))
    assert "could not send" in page
    assert not [claim for claim in ("have emailed", "was sent") if claim in page]


def test_a_link_that_failed_can_be_sent_again_at_once(ada, inbox):
    inbox.refuses = "DATA"
    sign_up(ada, "Ada")
    assert_told_of_failure(ada)
    change_email(ada, "new@example.com")
    assert_told_of_failure(ada)
    resend_link(ada, "new@example.com")
    assert_told_of_failure(ada)
    inbox.refuses = None
    resend_link(ada, "new@example.com")
    assert "We have emailed new@example.com" in ada.get("/accounts/email/").text
    assert [message["To"] for message in inbox] == ["new@example.com"]


def test_a_reset_that_failed_stays_on_its_form_and_is_not_counted(ada, ben, inbox):
    sign_up(ada, "Ada")
    inbox.refuses = "DATA"
    for _ in range(6):
        page = ask_for_reset(ben, "ada@example.com").text
        assert ("could not send" in page, 'value="ada@example.com"' in page) == (True, True)
    inbox.refuses = None
    assert "Check your email" in ben.get(ask_for_reset(ben, "ada@example.com").url).text
    assert len(inbox) == 2


def test_an_address_with_no_account_fails_the_same_way(ada, ben, port):
    def outcomes():
        pages = [ask_for_reset(ben, f"{name}@example.com") for name in ("ada", "stranger")]
        return {(page.status_code, "could not send" in page.text, text_of(page)) for page in pages}

    sign_up(ada, "Ada")
    while_down = outcomes()
    assert [outcome[:2] for outcome in while_down] == [(200, True)]
    with mail_server(port) as inbox:
        inbox.refuses = "RCPT"
        assert outcomes() == while_down
        inbox.refuses = None
        assert outcomes() == {(302, False, "")}
    assert [message["To"] for message in inbox] == ["ada@example.com"]


def test_an_address_that_passes_the_form_but_cannot_be_written_to(ada, ben, inbox):
    too_long_once_encoded = f"ada@{'é' * 60}.com"
    assert "could not send" in ask_for_reset(ben, too_long_once_encoded).text
    sign_up(ada, "Ada", email=too_long_once_encoded)
    assert_told_of_failure(ada)


def test_a_notice_that_failed_hides_nothing_and_undoes_nothing(ada, inbox):
    sign_up(ada, "Ada")
    change_email(ada, "new@example.com")
    inbox.refuses = "DATA"
    ada.submit(link_in(inbox[-1].get_content()), {})
    page = ada.get("/").text
    assert ("confirmed new@example.com" in page, "could not send" in page) == (True, True)
    delete_profile(ada)
    page = ada.get("/").text
    assert ("are deleted" in page, "could not send" in page) == (True, True)
    assert not User.objects.exists()


@pytest.mark.parametrize("not_offered", ["PLAIN", "LOGIN"])
def test_credentials_outside_ascii(ada, settings, port, not_offered):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "zoë", "£5 note"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == ("zoë".encode(), "£5 note".encode()), handled=False)

    options = {"auth_require_tls": False, "auth_exclude_mechanism": [not_offered]}
    with mail_server(port, authenticator=check, **options) as inbox:
        sign_up(ada, "Ada")
    assert len(inbox) == 1


def test_a_password_outside_ascii_with_cram_md5(ada, settings, port):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ada", "£5 note"

    class CramInbox(Inbox):
        async def auth_CRAM__MD5(self, server, arguments):  # noqa: N802
            digest = hmac.new("£5 note".encode(), b"challenge", "md5").hexdigest()
            answer = await server.challenge_auth("challenge")
            return AuthResult(success=answer == f"ada {digest}".encode(), handled=False)

    with mail_server(port, CramInbox, auth_require_tls=False) as inbox:
        sign_up(ada, "Ada")
    assert len(inbox) == 1


def test_a_sender_that_cannot_be_used_is_refused_at_start(monkeypatch):
    monkeypatch.setenv("WORDGAME_SMTP_URL", "smtp://127.0.0.1")
    monkeypatch.setenv("WORDGAME_MAIL_FROM", "Game, The <words@example.com>")
    with pytest.raises(ImproperlyConfigured, match="WORDGAME_MAIL_FROM must"):
        runpy.run_path(ROOT / "config" / "settings.py")
