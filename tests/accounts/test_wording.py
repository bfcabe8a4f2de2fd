"""Every page, message, error and mail of an account is in the site's own words."""

import re
from pathlib import Path

import allauth
import pytest
from allauth.account import urls as account_urls
from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount import urls as social_urls
from django.conf import settings
from django.test.signals import template_rendered
from django.urls import reverse

from accounts.models import User
from tests.support.accounts import (
    ask_for_reset,
    change_email,
    change_password,
    confirm_password,
    delete_profile,
    link_in,
    sign_in,
    sign_up,
)
from tests.support.pages import text_of

STOCK = Path(allauth.__file__).parent / "templates"
STOCK_ERRORS = [
    *map(str, DefaultAccountAdapter.error_messages.values()),
    *("This field", "This password", "Ensure this", "Enter a valid", "You must", "must contain"),
]


@pytest.fixture(autouse=True)
def _no_stock_template_speaks(listen):
    used = set()
    listen(template_rendered, lambda template, **kwargs: used.add(Path(template.origin.name)))
    yield
    assert [path for path in used if STOCK in path.parents and "trans" in path.read_text()] == []


def assert_in_own_words(page):
    if not page.wsgi_request.path.startswith("/accounts/"):
        return
    assert [error for error in STOCK_ERRORS if error in text_of(page)] == []
    assert "placeholder=" not in page.text
    names = re.findall(r"<(?:h1|label|button)\b[^>]*>([^<]*)", page.text.partition("<main")[2])
    assert [name for name in names if re.search(r" [A-Z]", name.strip())] == []


@pytest.mark.parametrize("who", ["a guest", "an account", "an account with no password"])
def test_every_page_empty_and_wrongly_filled(ada, who):
    patterns = [*account_urls.urlpatterns, *social_urls.urlpatterns]
    paths = [reverse(one.name) for one in patterns if not one.pattern.regex.groups]
    paths.remove("/accounts/logout/")
    paths += ["/accounts/confirm-email/old/", "/accounts/password/reset/key/1-old/"]
    if who != "a guest":
        password = "fig tree 44" if who == "an account" else None
        ada.client.force_login(User.objects.create_user("Ada", "ada@example.com", password))
    fields = ["username", "login", "email", "password", "oldpassword", "password1", "account"]
    forms = [{}, dict.fromkeys(fields, "1"), {"password1": "password", "username": "admin"}]
    forms += [{"password1": "pear tree 43", "password2": "pear", "email": "ada@example.com"}]
    for path in [*paths, "/accounts/logout/"]:
        assert_in_own_words(ada.client.get(path, follow=True))
        for form in forms:
            assert_in_own_words(ada.client.post(path, form | {"action_add": ""}, follow=True))


def test_an_accounts_whole_life(ada, ben, mailoutbox):
    sign_up(ada, "Ada")
    assert_in_own_words(sign_up(ben, "Ada"))
    assert_in_own_words(sign_in(ben, "ada@example.com", "wrong"))
    assert_in_own_words(confirm_password(ada, "wrong"))
    link = link_in(mailoutbox[-1].body)
    assert_in_own_words(ada.get(link))
    ada.submit(link, {})
    assert "That link no longer works" in ada.submit(link, {}).text
    change_email(ada, "typo@example.com")
    ada.submit("/accounts/email/", {"action_remove": "", "email": "typo@example.com"})
    change_email(ada, "new@example.com")
    assert not re.search("regist|sign.? ?up|Welcome", mailoutbox[-1].body)
    ada.submit(link_in(mailoutbox[-1].body), {})
    change_password(ada, "pear tree 43")
    ask_for_reset(ben, "new@example.com")
    form = ben.get(link_in(mailoutbox[-1].body)).url
    assert_in_own_words(ben.get(form))
    ben.submit(form, {"password1": "fig tree 44", "password2": "fig tree 44"})
    delete_profile(ben, "fig tree 44")
    assert len(mailoutbox) == 9
    for mail in mailoutbox:
        subject = mail.subject.removeprefix("The Word Game: ")
        assert (subject, "Ada" in mail.body) == (subject.capitalize(), True)


def test_google_and_github_have_our_words_for_everything():
    own = settings.TEMPLATES[0]["DIRS"][0]
    speaking = [path for path in STOCK.glob("socialaccount/**/*.*") if "trans" in path.read_text()]
    names = {path.relative_to(STOCK) for path in speaking}
    # Only other providers use that one.
    assert [name.name for name in names if not (own / name).exists()] == ["login_redirect.html"]
