import re
from functools import partial

import pytest
from django.db import IntegrityError

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.support.accounts import PASSWORD, sign_in, sign_up
from tests.support.command import wordgame
from tests.support.players import LocalPlayer, error_of
from tests.support.services import free_port
from tests.support.together import together


@pytest.mark.parametrize("login", ["Ada", "ADA", " ada ", "ada@example.com", "ADA@Example.com"])
def test_signing_in_by_username_or_email(ada, ben, login):
    sign_up(ada, "Ada")
    sign_in(ben, login)
    assert ben.me()["name"] == "Ada"


def test_a_wrong_password_keeps_the_guest(ada, ben):
    sign_up(ada, "Ada")
    name = ben.create()["you"]["name"]
    assert "do not match" in sign_in(ben, "Ada", "wrong").text
    assert ben.me()["name"] == name


def test_usernames_are_unique_whatever_their_case(ada, ben):
    sign_up(ada, "Ada")
    assert "is taken" in sign_up(ben, "aDA", email="other@example.com").text
    with pytest.raises(IntegrityError):
        User.objects.create(username="ADA")


@pytest.mark.parametrize(
    "name",
    [
        *"xXfaggotXx N1GG3R big_kike BigKike kike99 f.u.c.k Computer ab аda <b>x .. a@b.c".split(),
        *"gasthekikes pakibasher bigcunt retardboy dirtyjap xxfagxx".split(),
        "Calm Otter",
        "x" * 21,
    ],
)
def test_refused_usernames(ada, name):
    assert sign_up(ada, name, email="ada@example.com").status_code == 200
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "name",
    "Jaap Whitler Scunthorpe raccoon_7 SpicyMike Hancock pakistan snigger Nigeria1 j.doe".split(),
)
def test_innocent_usernames(ada, name):
    sign_up(ada, name)
    assert ada.me()["name"] == name


def test_confirming_an_email(ada, mailoutbox):
    sign_up(ada, "Ada")
    ada.submit(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1], {})
    assert User.objects.get().emailaddress_set.get().verified


def test_a_mail_server_that_is_down_does_not_undo_a_sign_up(ada, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    sign_up(ada, "Ada")
    page = ada.get("/").text
    assert (ada.me()["name"], "could not send" in page, "sent to" in page) == ("Ada", True, False)


def test_a_new_password_signs_other_browsers_out(ada, ben):
    sign_up(ada, "Ada")
    sign_in(ben, "Ada")
    form = {"oldpassword": PASSWORD, "password1": "pear tree 43", "password2": "pear tree 43"}
    ada.submit("/accounts/password/change/", form)
    assert (ada.me()["guest"], ben.me()["guest"]) == (False, True)


def test_the_days_second_device_is_renewed_too_and_only_once(clock, ada, ben):
    sign_up(ada, "Ada")
    sign_in(ben, "Ada")
    for _ in range(2):
        clock.jump(days=200)
        assert [device.me()["name"] for device in (ada, ben)] == ["Ada", "Ada"]
    assert "sessionid" not in ben.get("/api/me").cookies


def test_signing_out_ends_access(match):
    sign_up(match.host, "Ada")
    match.host.submit("/accounts/logout/", {})
    assert error_of(match.host.get(f"/api/games/{match.code}")) == "room_full"


@pytest.mark.parametrize("way_back", ["https://elsewhere.example/", "http://["])
def test_signing_in_never_leads_off_the_site(ada, way_back):
    assert sign_up(ada, "Ada", next=way_back).url == "/"


@pytest.mark.django_db(transaction=True)
def test_one_form_sent_several_times_at_once_makes_one_account_and_no_error():
    responses = together(*(partial(sign_up, LocalPlayer(), "Ada") for _ in range(4)))
    assert {response.status_code for response in responses} <= {200, 302}
    assert User.objects.count() == 1


def test_the_form_that_comes_second_leads_to_signing_in(ada, ben, monkeypatch):
    sign_up(ada, "Ada")
    # As if the first had not yet been saved when this one was checked.
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, shallow=False: name)
    url = sign_up(ben, "Ada", next="/daily").url
    assert url == "/accounts/login/?next=%2Fdaily"
    assert "has just been made" in ben.get(url).text


def test_google_and_github_appear_only_with_their_keys(ada, tmp_path):
    assert "Continue with" not in ada.get("/accounts/login/").text
    assert ada.get("/accounts/google/login/").status_code == 404
    keys = {
        f"WORDGAME_{p}_{k}": "key" for p in ("GOOGLE", "GITHUB") for k in ("CLIENT_ID", "SECRET")
    }
    script = (
        "from django.core.management import call_command; call_command('migrate', verbosity=0);"
        "from django.test import Client; client = Client(SERVER_NAME='localhost');"
        "print(client.get('/accounts/login/').text, client.post('/accounts/github/login/').url)"
    )
    shown = wordgame(tmp_path, "shell", "-c", script, **keys).stdout
    for expected in ("Continue with Google", "Continue with GitHub", "authorize?client_id=key"):
        assert expected in shown
