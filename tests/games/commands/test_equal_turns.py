import pytest

from games.models import Seat
from tests.support.clocks import keep_time, timed_match
from tests.support.games import play_until_the_end
from tests.support.players import Match, error_of


@pytest.fixture
def match(clock, ada, ben):
    """The starter has found the word with their second guess."""
    match = Match(ada, ben, equal_turns=True)
    match.first.guess(match.code, "banjo")
    match.second.guess(match.code, "moist")
    match.finish()
    return match


def outcome(player, code):
    result = player.view(code)["result"]
    return result["winner"], result["reason"], result["score"], result["opponent_score"]


def test_nothing_is_revealed_before_the_last_guess(match):
    waiting, last = match.first.view(match.code), match.second.view(match.code)
    assert (waiting["last_guess"], last["last_guess"]) == ("opponent", "you")
    assert (last["status"], last["your_turn"], last["result"]) == ("playing", True, None)
    assert last["definitions"] == waiting["definitions"] == {}
    for path in (f"/g/{match.code}", f"/api/games/{match.code}", "/profile/export"):
        assert match.first_secret not in match.second.get(path).content.decode()
    assert error_of(match.second.get(f"/api/games/{match.code}/review")) == "not_finished"
    assert match.first.refused(match.code, "guess", word="crane", number=3) == "not_your_turn"


def test_solving_too_is_a_draw_that_pays_both(match):
    drawn = match.second.guess(match.code, match.first_secret)
    assert (drawn["status"], drawn["last_guess"]) == ("finished", None)
    assert [game["state"] for game in match.first.get("/api/inbox").json()["games"]] == ["A draw"]
    assert match.second.do(match.code, "guess", word=match.first_secret, number=2) == drawn
    for player in (match.first, match.second):
        assert outcome(player, match.code) == (None, "draw", 2, 2)
        assert player.me()["karma"] == 1
        assert {"kudos", "rematch", "keep_solving"} & {*player.view(match.code)["can"]} == {
            "kudos",
            "rematch",
        }


def test_a_refused_word_does_not_use_up_the_last_guess_and_a_miss_does(match):
    assert match.second.refused(match.code, "guess", word="moist", number=2) == "already_guessed"
    match.second.guess(match.code, "crane")
    assert outcome(match.first, match.code) == ("you", "solved", 2, None)
    assert outcome(match.second, match.code) == ("opponent", "solved", None, 2)


def test_leaving_does_not_take_the_starters_score(match):
    match.second.do(match.code, "leave")
    assert outcome(match.first, match.code) == ("you", "forfeit", 2, None)
    assert (match.first.me()["karma"], match.second.me()["karma"]) == (1, 0)


def test_nor_does_staying_away(clock, match):
    clock.run(minutes=6)
    match.first.do(match.code, "claim")
    assert outcome(match.first, match.code) == ("you", "forfeit", 2, None)


@pytest.mark.parametrize("starter", [0, 1])
def test_nor_does_letting_the_room_expire(clock, ada, ben, monkeypatch, starter):
    monkeypatch.setattr("games.room.creation.secrets.randbelow", lambda limit: starter)
    match = Match(ada, ben, equal_turns=True)
    match.finish()
    clock.jump(hours=25)
    assert outcome(match.first, match.code) == ("you", "solved", 1, None)


def test_nor_does_running_out_of_time(clock, ada, ben):
    match = timed_match(ada, ben, equal_turns=True)
    match.finish()
    keep_time(clock, 31)
    assert outcome(match.first, match.code) == ("you", "forfeit", 1, None)


def test_a_starter_who_leaves_loses_and_has_nothing_left_to_solve(match):
    left = match.first.do(match.code, "leave")
    assert outcome(match.first, match.code) == ("opponent", "forfeit", None, None)
    assert "keep_solving" not in left["can"]
    assert match.first.refused(match.code, "keep_solving") == "not_available"


def test_the_second_player_wins_at_once(ada, ben):
    match = Match(ada, ben, equal_turns=True)
    match.first.guess(match.code, "banjo")
    match.second.guess(match.code, match.first_secret)
    assert outcome(match.second, match.code) == ("you", "solved", 1, None)


def test_an_anagram_starts_no_last_guess(ada, ben):
    match = Match(ada, ben, ("earth", "earth"), equal_turns=True)
    assert match.first.guess(match.code, "heart")["last_guess"] is None


def test_a_draw_on_one_device(ada):
    code = ada.create("local", equal_turns=True)["code"]
    ada.lock(code, "plumb")
    starter = ada.lock(code, "plumb")["you"]["seat"]
    last = ada.guess(code, "plumb")
    assert (last["you"]["seat"], last["last_guess"]) == (1 - starter, "you")
    assert last["you"]["secret"] is None
    ada.do(code, "guess", word="plumb", number=1, seat=1 - starter)
    assert outcome(ada, code) == (None, "draw", 1, 1)


def test_the_computer_takes_its_last_guess_at_once(ada):
    code = ada.create("computer", level=1, equal_turns=True)["code"]
    Seat.objects.filter(index=1).update(secret="banjo")
    ada.lock(code, "xylyl")
    view = play_until_the_end(ada, code)
    assert (len(view["opponent"]["guesses"]), view["result"]["score"]) == (1, 1)
