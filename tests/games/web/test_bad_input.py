import pytest
from django.test import Client

from games.models import Game
from tests.support.bad_input import MALFORMED
from tests.support.players import error_of


def test_malformed_commands_change_nothing(match):
    before = match.first.view(match.code)
    for body in MALFORMED:
        response = match.first.post(f"/api/games/{match.code}/commands", body)
        assert (response.status_code, error_of(response)) == (400, "bad_request"), body[:80]
    assert match.first.view(match.code) == before


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"mode": "solitaire"},
        {"mode": "computer", "level": 4},
        {"mode": "computer", "level": "2"},
        {"mode": "computer", "level": True},
        {"mode": "online", "rules": "chess"},
        b"mode=online",
    ],
)
def test_a_bad_new_game(ada, body):
    assert error_of(ada.post("/api/games", body)) == "bad_request"
    assert not Game.objects.exists()


@pytest.mark.parametrize("code", ["K7QM2XWD", "short", "%00%00%00%00%00%00%00%00", "x" * 3000])
def test_an_unknown_code(ada, code):
    assert error_of(ada.get(f"/api/games/{code}")) == "not_found"
    assert ada.refused(code, "lock", word="crane") == "not_found"
    assert ada.get(f"/g/{code}").status_code == 404


def test_a_body_may_be_8_kib_and_no_more(match):
    path, command = (
        f"/api/games/{match.code}/commands",
        b'{"type":"guess","word":"crane","number":1}',
    )
    response = match.first.post(path, command.ljust(8193))
    assert (response.status_code, error_of(response)) == (413, "too_large")
    assert error_of(match.first.post("/api/players", "{}".ljust(8193))) == "too_large"
    assert match.first.post(path, command.ljust(8192)).status_code == 200


def test_wrong_methods_and_paths_answer_in_json(ada):
    assert error_of(ada.get("/api/games")) == "method_not_allowed"
    assert error_of(ada.get("/api/nothing")) == "not_found"


def test_a_post_needs_the_token_and_our_own_origin(db):
    client = Client(enforce_csrf_checks=True)

    def post(**headers):
        return client.post("/api/games", {"mode": "online"}, "application/json", headers=headers)

    assert error_of(post()) == "cookies_blocked"
    token = {"X-CSRFToken": client.get("/").cookies["csrftoken"].value}
    assert error_of(post()) == "csrf_failed"
    assert error_of(post(Origin="http://testserver:81", **token)) == "csrf_failed"
    assert post(**token).status_code == 201
