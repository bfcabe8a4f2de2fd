"""What a page is told when its browser's session changes under it."""

from django.contrib.auth import get_user_model

from games.web import visitors
from tests.support.accounts import sign_in, sign_up
from tests.support.players import Match, error_of


def test_a_second_tab_waits_out_a_sign_in_and_leaves_the_new_cookie_alone(match):
    tab = match.first.second_tab()
    sign_up(match.first, "ada")
    for reply in (
        tab.get(f"/api/games/{match.code}"),
        tab.attempt(match.code, "guess", word="crane", number=1),
        tab.post("/api/games", {"mode": "online"}),
    ):
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")
        assert "sessionid" not in reply.cookies
    assert "sessionid" not in tab.get("/").cookies
    page = tab.get(f"/g/{match.code}")
    assert ("signing in on another tab" in page.text, page["Refresh"]) == (True, "1")
    assert match.first.second_tab().view(match.code)["your_turn"]


def test_so_does_a_request_that_the_sign_in_overtakes(match, monkeypatch):
    tab, admit = match.first.second_tab(), visitors.admit

    def sign_up_first(*arguments):
        sign_up(match.first, "ada")
        return admit(*arguments)

    monkeypatch.setattr(visitors, "admit", sign_up_first)
    assert tab.get(f"/api/games/{match.code}").status_code == 503


def test_a_browser_that_never_got_the_new_cookie_can_sign_in_again(match):
    tab = match.first.second_tab()
    sign_up(match.first, "ada")
    assert sign_in(tab, "ada").status_code == 302
    assert tab.view(match.code)["your_turn"]


def test_a_session_that_a_new_password_ended_is_told_that_it_is_signed_out(ada, ben):
    sign_up(ada, "ada")
    codes = [Match(ada, ben).code, ada.create("computer")["code"]]
    user = get_user_model().objects.get()
    user.set_password("another tree 43")
    user.save()
    assert "signed out" in ada.get(f"/api/games/{codes[0]}").json()["error"]["message"]
    del ada.client.cookies["sessionid"]  # As a browser would have, on that reply.
    for code in codes:
        page = ada.get(f"/g/{code}").text
        assert "You are signed out" in page
        assert "is full" not in page
    sign_in(ada, "ada", "another tree 43")
    assert ada.client.cookies["signed_out"]["max-age"] == 0


def test_a_host_who_is_signed_out_while_waiting_is_not_simply_invited(ada, ben):
    sign_up(ada, "ada")
    code = ada.create()["code"]
    ada.submit("/accounts/logout/", {})
    del ada.client.cookies["sessionid"]
    assert ["signed out" in player.get(f"/g/{code}").text for player in (ada, ben)] == [True, False]


def test_a_stranger_is_told_that_a_review_is_for_its_players(match, eve):
    match.finish()
    assert "This room is full" in eve.get(f"/g/{match.code}").text
    page = eve.get(f"/g/{match.code}/review").text
    assert "Only its players" in page
    assert "is full" not in page
    assert error_of(eve.get(f"/api/games/{match.code}/review")) == "room_full"
