"""A guest's name, and challenges as the pages offer them."""

import pytest

from accounts.models import Player
from tests.support.accounts import sign_up
from tests.support.pages import text_of
from tests.support.players import Match, error_of


def rename(player, name):
    return player.post("/api/me/name", {"name": name})


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Aunt   May\n", "Guest Aunt May"),
        ("Jose\u0301", "Guest José"),
        ("Søren O\u2019Neil", "Guest Søren O'Neil"),
        ("guest Robin", "Guest Robin"),
        ("\u202eａｄａ\u200b", "Guest ada"),
        ("דנה", "Guest \u2068דנה\u2069"),
        ("Guest \u2068דנה\u2069", "Guest \u2068דנה\u2069"),
    ],
)
def test_a_chosen_name_always_says_guest_first(ada, typed, name):
    assert rename(ada, typed).json() == {"name": name}
    assert ada.me()["name"] == name


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "x",
        "x" * 17,
        "<b>hi</b>",
        "a\0b",
        "Admin",
        "the moderator",
        "fuck",
        "f u c k",
        "fúck",
        "\u0430da",
    ],
)
def test_a_name_is_screened(ada, typed):
    assert error_of(rename(ada, typed)) == "bad_request"
    assert not Player.objects.exists()


def test_the_opponent_sees_it_at_once_and_it_cannot_change_for_ever(match, ada, ben):
    version = ben.view(match.code)["version"]
    for name in ("One", "Two", "Three", "Four", "Five", "Five"):
        assert rename(ada, name).status_code == 200
    view = ben.view(match.code)
    assert (view["opponent"]["name"], view["version"]) == ("Guest Five", version + 5)
    assert error_of(rename(ada, "Six")) == "rate_limited"


@pytest.mark.parametrize("name", ["O\u2019Neil", "Jose\u0301", "ａｄａ\u200b", "דנה"], ids=ascii)
def test_a_guest_confirms_a_deletion_by_typing_their_name_as_they_first_did(ada, name):
    rename(ada, name)
    assert "not your name" in ada.submit("/profile/delete", {"name": "Guest Ben"}).text
    ada.submit("/profile/delete", {"name": f"guest {name}"})
    assert not Player.objects.exists()


def test_a_username_is_found_as_it_is_pasted(ada, ben):
    sign_up(ben, "Ben")
    challenge = ada.post("/api/games", {"mode": "online", "opponent": "\u200e＠ｂｅｎ\u200b"})
    assert challenge.json()["opponent"]["name"] == "Ben"


def test_an_account_has_its_username(ada):
    sign_up(ada, "ada")
    assert error_of(rename(ada, "Robin")) == "not_available"
    assert ada.get("/profile/name").url == "/profile/username"


def test_the_form_keeps_a_bad_name_and_leads_back_only_to_this_site(ada):
    page = ada.submit("/profile/name", {"name": '"><b>', "next": "/g/K7QM2XWD"})
    assert (page.status_code, page.text.count("&quot;&gt;&lt;b&gt;")) == (400, 1)
    for way, back in (
        ("/g/K7QM2XWD", "/g/K7QM2XWD"),
        ("https://example.com/", "/profile"),
        ("x", "x"),
    ):
        assert ada.submit("/profile/name", {"name": "Robin", "next": way}).url == back


def test_who_may_challenge_is_saved(ada):
    assert error_of(ada.post("/api/me/challengers", {"challengers": "x"})) == "bad_request"
    ada.submit("/profile/challengers", {"challengers": "played"})
    assert ada.get("/api/me/challengers").json() == {"challengers": "played"}
    assert 'value="played" checked' in ada.get("/profile").text


def test_a_refused_challenge_keeps_what_was_typed(ada):
    page = ada.submit("/challenge", {"opponent": "<nobody>", "days": "7", "rules": "colours"})
    assert page.status_code == 400
    assert "No opponent has that username" in text_of(page)
    assert 'value="&lt;nobody&gt;"' in page.text
    assert 'value="7" selected' in page.text
    assert 'value="colours" checked' in page.text


def test_a_past_opponent_is_one_tap_away_until_blocked(ada, ben):
    match = Match(ada, ben)
    match.finish()
    button = f'name="opponent_from" value="{match.code}"'
    assert all(button in ada.get(path).text for path in ("/challenge", "/profile"))
    form = {"opponent_from": match.code, "opponent": "", "days": ""}
    view = ben.view(ada.submit("/challenge", form).url.removeprefix("/g/"))
    assert (view["challenger"], view["days"]) == ("opponent", None)
    ada.do(match.code, "block")
    assert all(button not in ada.get(path).text for path in ("/challenge", "/profile"))
