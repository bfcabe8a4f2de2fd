"""`wordgame check --deploy`."""

import shlex
from io import StringIO

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.support.command import wordgame
from tests.support.mail import mail_server
from tests.support.server import ROOT
from tests.support.services import free_port


def check(*arguments):
    said = StringIO()
    call_command("check", "--deploy", *arguments, stdout=said, stderr=said)
    return said.getvalue()


@pytest.fixture
def sound(settings, db):
    """The settings of a site with nothing wrong."""
    settings.HTTPS_ONLY, settings.PUBLIC_ORIGIN = True, "https://words.example.com"
    settings.CONTACT = "ask@example.com"
    settings.PUSH_CONTACT = "mailto:ask@example.com"
    settings.EMAIL_BACKEND = "accounts.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.DEFAULT_FROM_EMAIL = "game@example.com"
    User.objects.create(username="boss", is_superuser=True, is_staff=True)
    return settings


def test_a_sound_site_has_no_issues(sound):
    assert "no issues" in check()


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("HTTPS_ONLY", False, "set WORDGAME_URL"),
        ("ALLOWED_HOSTS", ["*"], "WORDGAME_ALLOWED_HOSTS"),
        ("CONTACT", "", "Set WORDGAME_CONTACT"),
        ("PUSH_CONTACT", "https://words.local", "Set WORDGAME_PUSH_CONTACT"),
        ("DEBUG", True, "Remove WORDGAME_DEBUG"),
        ("SECRET_KEY", "a" * 60, "Set WORDGAME_SECRET_KEY"),
        ("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend", "Set WORDGAME_SMTP_URL"),
        ("DEFAULT_FROM_EMAIL", "wordgame@localhost", "Set WORDGAME_MAIL_FROM"),
    ],
)
def test_each_fault_is_told_once_with_what_to_set(sound, name, value, advice):
    setattr(sound, name, value)
    said = check()
    assert advice in said
    assert "identified 1 issue " in said


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("WORDGAME_ACESS", "invited", "Did you mean WORDGAME_ACCESS?"),
        ("wordgame_chat", "off", "Did you mean WORDGAME_CHAT?"),
        ("WORDGAME_URL", "https://example.com/words", "cannot live under a path"),
    ],
)
def test_a_setting_that_does_nothing_is_a_warning(sound, monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    with pytest.raises(CommandError, match=advice):
        check("--fail-level", "WARNING")


def test_a_site_with_no_admin_is_told_how_to_make_one(sound):
    User.objects.update(is_active=False)
    assert "wordgame createsuperuser" in check()


@pytest.mark.django_db(transaction=True)  # PostgreSQL drops the check's probe at a real commit.
def test_a_closed_site_is_told_when_no_link_works(sound):
    sound.BY_INVITATION = True
    assert "wordgame invite" in check()
    call_command("invite", stdout=StringIO())
    assert "no issues" in check()


@pytest.mark.django_db(transaction=True)
def test_failing_mail_is_a_warning_until_a_test_mail_arrives(sound):
    with pytest.raises(CommandError):
        check("--mail-to", "me@example.com")
    assert "Mail: The last mail failed just now" in check()
    with mail_server(sound.EMAIL_PORT):
        check("--mail-to", "me@example.com")
    assert "no issues" in check()


def test_a_test_mail_arrives(sound):
    with mail_server(sound.EMAIL_PORT) as inbox:
        assert "took a test mail" in check("--mail-to", " me@example.com ")
    assert [message["To"] for message in inbox] == ["me@example.com"]


def test_a_test_mail_that_fails_says_why(sound):
    def fails(cause, address="me@example.com"):
        with pytest.raises(CommandError, match=cause) as failure:
            check("--mail-to", address)
        assert "hunter2" not in str(failure.value)

    fails("needs an email address", "me")
    fails("could not be reached")
    refuse = {"authenticator": lambda *_: AuthResult(success=False, handled=False)}
    with mail_server(sound.EMAIL_PORT, auth_require_tls=False, **refuse) as inbox:
        inbox.refuses = "RCPT"
        fails("address was refused")
        sound.EMAIL_HOST_USER, sound.EMAIL_HOST_PASSWORD = "me", "hunter2"
        fails("refused the username or password")
        sound.EMAIL_USE_TLS = True
        fails("no secure connection")
    sound.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    fails("WORDGAME_SMTP_URL is not set")


def test_services_that_are_down_fail_the_command_and_show_no_password(tmp_path):
    nowhere = f"me:hunter2@127.0.0.1:{free_port()}"
    services = {"DATABASE_URL": f"postgres://{nowhere}/game", "REDIS_URL": f"redis://{nowhere}"}
    done = wordgame(tmp_path, "check", "--deploy", **services)
    assert done.returncode == 1
    assert "DATABASE_URL is right" in done.stderr
    assert "REDIS_URL is right" in done.stderr
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("recipe", ["A family", "A school", "A public site"])
def test_each_recipe_names_real_settings_with_good_values(tmp_path, recipe):
    manual = (ROOT / "docs/deployment.md").read_text()
    lines = manual.split(f"### {recipe}\n")[1].split("```")[1].removeprefix("sh")
    proxied = {"WORDGAME_URL": "https://words.example.com", "WORDGAME_PROXY_COUNT": "1"}
    chosen = dict(line.split("=") for line in shlex.split(lines))
    assert "WORDGAME_SITE_NAME" in chosen
    done = wordgame(tmp_path, "check", "--deploy", "--fail-level=WARNING", **proxied, **chosen)
    assert done.returncode == 0, done.stderr
