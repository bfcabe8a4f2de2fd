"""Addresses as people type and paste them."""

import pytest
from django.test import Client


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/daily/", "/daily"),
        ("/colours/", "/colours"),
        ("/colours).", "/colours"),
        ("/daily/2026-01-02/", "/daily/2026-01-02"),
        ("/how-to-play/", "/how-to-play"),
        ("/profile/karma/?page=2", "/profile/karma?page=2"),
        ("/.", "/"),
    ],
)
def test_a_slash_or_punctuation_at_the_end_is_dropped(ada, typed, meant):
    assert ada.get(typed).url == meant


@pytest.mark.parametrize("path", ["/nowhere/", "//other.example/"])
def test_an_address_that_means_nothing_is_not_redirected(db, path):
    assert Client().get("/", PATH_INFO=path).status_code == 404


@pytest.mark.parametrize("end", [")", "*", "_", ").", "]", "~", ">", "…", "”", "🙂", "*/"])
def test_an_invite_opens_whatever_is_stuck_to_it(ada, ben, end):
    code = ada.create()["code"]
    assert ben.get(f"/g/{code}{end}").url == f"/g/{code}"
    assert ben.get("/join", data={"code": f"({code}{end}"}).url == f"/g/{code}"


@pytest.mark.parametrize(
    ("public", "twin"), [("a.example", "WWW.a.example:8000"), ("www.a.example", "a.example")]
)
def test_the_name_with_or_without_www_leads_to_the_public_one(db, settings, public, twin):
    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = f"http://{public}", [public]
    reply = Client().get("/daily?a=1", headers={"Host": twin})
    assert (reply.status_code, reply.url) == (308, f"http://{public}/daily?a=1")
    assert not reply.cookies


def test_a_guest_who_began_at_an_allowed_www_name_keeps_their_games(ada, ben, settings):
    code = ada.create()["code"]
    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = "http://a.example", [".a.example"]
    www = {"headers": {"Host": "www.a.example"}}
    assert ada.second_tab().get(f"/api/games/{code}", **www).status_code == 200
    assert ben.get("/", **www).status_code == 308


@pytest.mark.parametrize("path", ["/daily/2026-01-02).", "/colours/2026-01-02*"])
def test_a_shared_day_opens_with_punctuation_stuck_to_it_and_points_to_today(ada, path):
    page = ada.get(path).text
    assert "2 January 2026" in page
    assert "Today's is ready to play" in page
