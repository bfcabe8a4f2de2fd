"""Pages are compressed, and nothing else that Django answers."""

import gzip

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


def test_the_admin_is_not_compressed(admin_client):
    page = admin_client.get("/admin/", headers=GZIP)
    assert page.status_code == 200
    assert "Content-Encoding" not in page


def test_the_page_with_a_secret_word_does_not_repeat_its_query(ada, match):
    """Or its compressed length could tell an eavesdropper whether the two are alike."""
    page = ada.get(f"/g/{match.code}?next=/qqqqq&then=qqqqq&qqqqq").text
    assert "plumb" in page
    assert "qqqqq" not in page.lower()
