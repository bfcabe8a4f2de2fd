"""An account's mail is in its owner's language, and its forms use only our own catalogue."""

import re

import pytest
from django.conf import settings
from django.utils.translation.trans_real import DjangoTranslation

from accounts import passwords
from accounts.models import User
from tests.support.accounts import ask_for_reset, sign_up
from tests.support.catalogues import reads, said_in

pytestmark = pytest.mark.usefixtures("db")


def test_a_new_account_is_written_to_as_its_browser_asks(ada, mailoutbox):
    ada.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    sign_up(ada, "Ada")
    assert mailoutbox[-1].subject == "The Word Game: " + said_in("de", "Confirm your email address")


def test_mail_that_someone_else_sets_off(ada, ben, mailoutbox):
    sign_up(ada, "Ada")
    reads(ada, "fr"), reads(ben, "de")
    mailoutbox.clear()
    ask_for_reset(ben, "ada@example.com")
    passwords.follow_up_for_staff(User.objects.get())
    subjects = ["Choose a new password", "Your password was changed"]
    for mail, subject in zip(mailoutbox, subjects, strict=True):
        assert mail.subject == "The Word Game: " + said_in("fr", subject)
        assert mail.body.startswith(
            said_in("fr", "Hello from %(site_name)s", site_name="The Word Game")
        )


@pytest.mark.parametrize(
    "page", ["signup", "login", "password/reset", "password/change", "email", "reauthenticate"]
)
def test_no_form_speaks_from_the_catalogue_of_django_or_allauth(ada, monkeypatch, page):
    sources = (settings.LOCALE_PATHS[0].parent / name for name in ("accounts", "templates"))
    ours = "".join(
        path.read_text()
        for folder in sources
        for path in folder.rglob("*.*")
        if path.suffix in {".py", ".html"}
    )
    if page not in {"signup", "login"}:
        sign_up(ada, "Ada")
    reads(ada, "de")

    def gettext(catalogue, message, *plural):
        message = message.split(chr(4))[-1]
        return message if message.partition("%")[0] in ours else f"STOCK {message}"

    monkeypatch.setattr(DjangoTranslation, "gettext", gettext)
    monkeypatch.setattr(DjangoTranslation, "ngettext", gettext)
    fields = ["username", "login", "email", "password", "oldpassword", "password1"]
    for value in "", "1", "a" * 400, "a\0b", "password", "ada@example.com":
        form = dict.fromkeys(fields, value) | {"action_add": "", "password2": "other"}
        response = ada.submit(f"/accounts/{page}/", form)
        for part in re.findall(r'<div class="fields">.*?<button', response.text, re.DOTALL):
            assert "STOCK" not in part
