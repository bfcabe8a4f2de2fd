"""Pages are compressed, and nothing else that Django answers."""

import gzip

import pytest

GZIP = {"Accept-Encoding": "gzip, br"}


def test_a_page_is_compressed_only_for_a_browser_that_asks(ada):
    plain, packed = ada.get("/offline"), ada.get("/offline", headers=GZIP)
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content)
    assert "Accept-Encoding" in packed["Vary"]


def test_a_compressed_page_has_a_random_length(ada):
    assert len({len(ada.get("/offline", headers=GZIP).content) for _ in range(10)}) > 1


def test_the_api_is_not_compressed(ada, match):
    view = ada.get(f"/api/games/{match.code}", headers=GZIP)
    assert view.json()["code"] == match.code


@pytest.mark.parametrize(
    "address",
    [
        "/accounts/login/?next=/qqqqq",
        "/accounts/password/reset/key/q-qqqqq/",
        "/leaderboard?qqqqq",
        "/g/qqqqq",
    ],
)
def test_a_page_that_repeats_its_address_is_compressed_only_for_a_stranger(ada, ben, address):
    """Or its length could tell an eavesdropper whether the address is like a player's secret."""
    ada.create()
    page = ada.get(address, headers=GZIP)
    assert "Content-Encoding" not in page
    assert "qqqqq" in page.text
    assert ben.get(address, headers=GZIP)["Content-Encoding"] == "gzip"


def test_a_games_page_is_compressed_for_its_player(ada, match):
    assert b"plumb" in gzip.decompress(ada.get(f"/g/{match.code}", headers=GZIP).content)


def test_a_search_in_the_admin_is_not_compressed(admin_client):
    page = admin_client.get("/admin/accounts/player/?q=qqqqq", headers=GZIP)
    assert "Content-Encoding" not in page
    assert "qqqqq" in page.text
