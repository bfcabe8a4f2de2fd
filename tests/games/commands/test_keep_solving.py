import pytest

from games.models import Game, Seat
from tests.support.games import play_until_the_end, start_computer_game, win_in
from tests.support.players import MISSES, error_of


def keep_solving(player, code):
    return player.view(player.do(code, "keep_solving")["continuation"]["code"])


def test_the_loser_goes_on_with_the_same_word_for_nothing(ada, ben):
    code = win_in(3, ada, ben)
    lost, records = ben.view(code), (ada.me(), ben.me())
    assert (lost["continuation"], "keep_solving" in lost["can"]) == (None, True)

    view = keep_solving(ben, code)
    assert (view["mode"], view["status"], view["your_turn"]) == ("solo", "playing", True)
    assert (view["guess_limit"], view["par"], view["opponent"]) == (None, None, None)
    assert view["you"]["guesses"] == lost["you"]["guesses"]
    assert view["branch"] == {"code": code, "guesses": len(lost["you"]["guesses"])}
    assert "plumb" not in ben.get(f"/g/{view['code']}").text
    assert ben.refused(view["code"], "guess", word="banjo", number=9) == "already_guessed"
    assert "familiar word" in ben.do(view["code"], "hint")["hints"][0]["text"]
    assert ben.guess(view["code"], "plumb")["result"]["winner"] == "you"
    assert (ada.me(), ben.me()) == records
    assert ben.view(code)["result"] == lost["result"]


def test_nobody_else_can_or_hears_of_it(match):
    assert match.second.refused(match.code, "keep_solving") == "not_available"
    assert "keep_solving" not in match.finish()["can"]
    continuation = keep_solving(match.second, match.code)["code"]
    assert match.first.refused(match.code, "keep_solving") == "not_available"
    assert match.first.view(match.code)["continuation"] is None
    assert error_of(match.first.get(f"/api/games/{continuation}")) == "not_found"


def test_asking_again_leads_to_the_same_game_until_that_expires(clock, match):
    match.finish()
    first = keep_solving(match.second, match.code)["code"]
    assert keep_solving(match.second, match.code)["code"] == first
    clock.jump(days=2)
    assert keep_solving(match.second, match.code)["status"] == "playing"


def test_after_losing_to_the_computer_or_leaving(ada):
    beaten, left = start_computer_game(ada, level=3), start_computer_game(ada)
    play_until_the_end(ada, beaten)
    ada.do(left, "leave")
    for code in (beaten, left):
        continuation = keep_solving(ada, code)["code"]
        assert "everyday word" in ada.do(continuation, "hint")["hints"][0]["text"]
        assert ada.guess(continuation, "clerk")["status"] == "finished"


def test_a_lost_daily_stays_lost(ada):
    code = ada.post("/api/daily", {}).json()["code"]
    ada.do(code, "leave")
    before = ada.me()
    secret = ada.view(code)["result"]["opponent_secret"]
    assert "daily" not in ada.guess(keep_solving(ada, code)["code"], secret)
    assert ada.me() == before


@pytest.mark.parametrize("starter", [0, 1])
def test_on_a_shared_device_it_is_the_losers_board(ada, starter):
    code, secrets = ada.create("local", rules="colours")["code"], ["plumb", "clerk"]
    Game.objects.update(starter=starter)
    for secret in secrets:
        ada.lock(code, secret)
    for number in range(7):
        for seat in (starter, 1 - starter):
            ada.do(code, "guess", word=MISSES[number + 7 * seat], number=number + 1, seat=seat)
    won = ada.guess(code, secrets[1 - starter])
    view = keep_solving(ada, code)
    assert (view["rules"], view["you"]["guesses"]) == ("colours", won["opponent"]["guesses"])
    assert ada.guess(view["code"], "abbey")["status"] == "playing"
    assert Seat.objects.get(game__code=view["code"], index=1).secret == secrets[starter]


def test_a_game_with_no_winner_has_no_loser(ada):
    code = ada.create("solo", rules="counts")["code"]
    ada.do(code, "leave")
    assert ada.refused(code, "keep_solving") == "not_available"


def test_the_notes_come_along_and_are_then_the_second_trys_own(ada, ben):
    code = win_in(3, ada, ben)
    for player, letters in ((ada, "xyz"), (ben, "plumb")):
        player.post(f"/api/games/{code}/notes", {"pad": {"noted": [*letters]}, "revision": 0})
    path = f"/api/games/{keep_solving(ben, code)['code']}/notes"
    notes = ben.get(path).json()
    assert notes["pad"]["noted"] == [*"plumb"]
    assert ben.post(path, {"pad": {}, "revision": notes["revision"]}).json()["saved"]
    assert ben.get(f"/api/games/{code}/notes").json()["pad"] == notes["pad"]
