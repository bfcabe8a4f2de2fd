"""Every route is closed to an outsider, but for the few that are named here."""

import re

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, is_valid_path
from django.urls.converters import IntConverter
from django.utils.regex_helper import normalize

from accounts.models import Player
from invitations.admissions import shut_out
from tests.support.accounts import sign_up
from tests.support.invitations import come_in, is_in

METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
FOR_ANYONE = {
    "/healthz",
    "/robots.txt",
    "/favicon.ico",
    "/manifest.webmanifest",
    "/service-worker.js",
    "/offline",
    "/accounts/logout/",
    "/alerts/unsubscribe/x",
    "/start-afresh",
    "/language",
}
WAYS_IN = {
    "/invite",
    "/invite/x",
    "/link",
    "/admin/login/",
    "/accounts/login/",
    "/accounts/inactive/",
    "/accounts/confirm-email/x/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/x-x/",
    "/accounts/password/reset/key/done/",
    "/accounts/3rdparty/login/cancelled/",
    "/accounts/3rdparty/login/error/",
}


def every_path(patterns=None, prefix="/"):
    """An address for each pattern of the resolver."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        text, names = normalize(entry.pattern.regex.pattern)[0]
        numbers = {n for n, c in entry.pattern.converters.items() if isinstance(c, IntConverter)}
        path = prefix + text % {name: "1" if name in numbers else "x" for name in names}
        if isinstance(entry, URLResolver):
            yield from every_path(entry.url_patterns, path)
        else:
            yield path


def is_refused(client, method, path):
    response = client.generic(method, path)
    if response.status_code != 403:
        return False
    if path.startswith("/api/"):
        return method == "HEAD" or response.json()["error"]["code"] == "not_invited"
    return "Door" in response


@pytest.fixture
def bare_door(monkeypatch):
    """Drawing it a thousand times would be most of the walk."""

    def page(request, template, context, status):
        is_a_door = template in {"invitations/door.html", "invitations/shut_out.html"}
        return HttpResponse(status=status, headers={"Door": "1"} if is_a_door else {})

    monkeypatch.setattr("invitations.views.render", page)


def open_to(client):
    paths = {*every_path(), "/nowhere", "/api/nowhere", "/static/nothing.css"}
    assert len(paths) > 150
    assert {path for path in paths if not is_valid_path(path)} <= {
        "/nowhere",
        "/api/nowhere",
        "/static/nothing.css",
    }
    return {path for path in paths if not all(is_refused(client, one, path) for one in METHODS)}


def test_a_stranger_is_refused_by_every_route_and_method(closed, bare_door):
    assert open_to(Client(enforce_csrf_checks=True)) == FOR_ANYONE | WAYS_IN
    assert not Player.objects.exists()


def test_so_is_an_account_from_before_the_site_closed(ada, settings, bare_door):
    sign_up(ada, "ada")
    settings.BY_INVITATION = True
    paths = ["/", "/api/games", "/profile/delete", "/accounts/email/", "/admin/"]
    assert all(is_refused(ada.client, "POST", path) for path in paths)
    assert "_auth_user_id" in ada.client.session


def test_whoever_is_shut_out_has_no_way_in(link, bare_door):
    ada = come_in(link)
    shut_out(Player.objects.get())
    assert all(is_refused(ada.client, "GET", path) for path in WAYS_IN | {"/", "/api/me"})


def test_the_door_says_nothing_of_what_exists(ada, eve, settings):
    sign_up(ada, "adelaide")
    code = ada.create()["code"]
    settings.BY_INVITATION, settings.CONTACT = True, "head@school.example"

    def door(kind, name):
        response = eve.get(f"/{kind}/{name}")
        assert response.status_code == 403
        return response.text.replace(name, "")

    assert door("g", code) == door("g", "K7QM2XWD")
    assert door("u", "adelaide") == door("u", "nobody-at-all")
    assert "mailto:head@school.example" in door("g", code)
    assert eve.get(f"/api/games/{code}").json() == eve.get("/api/nothing").json()


@pytest.mark.parametrize("path", ["/g/K7QM2XWD", "/accounts/login/", "/link"])
def test_an_outsider_is_offered_no_link_that_leads_only_to_the_door(closed, eve, path):
    links = set(re.findall(r'<a [^>]*href="(/[^"?]*)', eve.get(path).text))
    assert links <= WAYS_IN | {"/", "/language"}


def test_staff_are_always_in(closed, admin_client):
    assert admin_client.get("/api/me").status_code == admin_client.get("/admin/").status_code == 200


def test_staff_who_leave_off_the_slash_are_led_to_the_admin(link, eve):
    assert 'href="/accounts/login/?next=/admin"' in eve.get("/admin").text
    assert eve.submit(link.path, {}).url == "/"


def test_an_open_site_never_asks(ada, ben):
    with CaptureQueriesContext(connection) as queries:
        code = ada.create()["code"]
        ben.lock(code, "plumb")
        assert is_in(ada)
        ada.get("/")
        ada.get(f"/g/{code}")
    assert not [query for query in queries if "invitations_" in query["sql"]]
