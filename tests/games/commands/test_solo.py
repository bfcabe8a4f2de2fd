"""Against the computer, and Pass & Play."""

import pytest

from games.commands import play
from games.models import Game, Guess, Seat
from games.room import creation
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC
from tests.support.games import play_until_the_end, start_computer_game
from tests.support.players import MISSES, error_of


def test_the_computer_takes_an_everyday_word_and_the_human_starts(ada):
    view = ada.create("computer", level=1)
    assert (view["level"], view["opponent"]["locked"]) == (1, True)
    assert Seat.objects.get(index=1).secret in current_lexicon(CLASSIC).everyday
    assert ada.lock(view["code"], "plumb")["your_turn"]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_computer_answers_in_the_reply_and_wins_in_the_end(ada, level):
    view = play_until_the_end(ada, start_computer_game(ada, level, "fuzzy"))
    assert view["opponent"]["guesses"][-1] == {"word": "fuzzy", "clue": 5}
    assert len(view["opponent"]["guesses"]) == len(view["you"]["guesses"])
    assert (view["result"]["winner"], view["result"]["opponent_secret"]) == ("opponent", "clerk")


def test_the_computer_gets_no_answer_to_a_win(ada):
    view = ada.guess(start_computer_game(ada), "clerk")
    assert (view["result"]["score"], view["opponent"]["guesses"]) == (1, [])


def test_a_retry_does_not_give_the_computer_another_guess(ada):
    code = start_computer_game(ada, secret="xylyl")
    reply = ada.do(code, "guess", word="crane", number=1)
    assert ada.do(code, "guess", word="crane", number=1) == reply
    assert Guess.objects.count() == 2


def test_the_computer_is_told_only_its_own_clues(ada, monkeypatch):
    calls = []
    monkeypatch.setattr(
        play, "next_guess", lambda *given, par: calls.append(given) or MISSES[len(calls)]
    )
    code = start_computer_game(ada)
    ada.guess(code, "crane")
    ada.guess(code, "vivid")
    seed = Game.objects.get().seed
    assert [call[2:] for call in calls] == [(2, (), seed), (2, (("baker", 1),), seed)]


def test_playing_again_keeps_the_level(ada):
    code = start_computer_game(ada, level=3)
    ada.do(code, "leave")
    view = ada.lock(ada.do(code, "rematch")["rematch"]["code"], "plumb")
    assert (view["level"], view["your_turn"]) == (3, True)


@pytest.mark.parametrize("mode", ["computer", "local"])
def test_a_solo_game_does_not_exist_for_anyone_else(ada, eve, mode):
    code = ada.create(mode)["code"]
    assert error_of(eve.get(f"/api/games/{code}")) == "not_found"
    assert eve.refused(code, "lock", word="crane") == "not_found"


@pytest.fixture
def shared(ada):
    code = ada.create("local")["code"]
    Game.objects.update(starter=0)
    assert ada.lock(code, "plumb")["you"]["name"] == "Player 2"
    assert ada.lock(code, "clerk")["you"]["name"] == "Player 1"
    return code


def test_you_is_the_seat_to_act_and_no_secret_is_sent_until_the_end(ada, shared):
    view = ada.guess(shared, "baker")
    assert (view["you"]["seat"], view["your_turn"], view["you"]["secret"]) == (1, True, None)
    assert view["opponent"]["guesses"] == [{"word": "baker", "clue": 3}]
    page = ada.get(f"/g/{shared}").text
    assert "plumb" not in page
    assert "clerk" not in page

    view = ada.guess(shared, "plumb")
    assert (view["you"]["seat"], view["result"]["winner"]) == (1, "you")
    assert (view["you"]["secret"], view["result"]["opponent_secret"]) == ("clerk", "plumb")


def test_both_may_lock_the_same_word(ada):
    code = ada.create("local")["code"]
    ada.lock(code, "plumb")
    assert ada.lock(code, "plumb")["status"] == "playing"


def test_a_lock_sent_again_with_its_seat_fills_one_seat(ada):
    code = ada.create("local")["code"]
    reply = ada.do(code, "lock", word="plumb", seat=0)
    assert ada.do(code, "lock", word="plumb", seat=0) == reply


def test_locking_again_cannot_be_used_to_test_a_secret(ada, shared):
    for extra in ({}, {"seat": 0}, {"seat": 1}):
        replies = [
            ada.attempt(shared, "lock", word=w, **extra) for w in ("plumb", "clerk", "crane")
        ]
        assert len({reply.content for reply in replies}) == 1


@pytest.mark.parametrize("seat", [{}, {"seat": 0}])
def test_a_retry_does_not_spend_the_other_players_turn(ada, shared, seat):
    reply = ada.do(shared, "guess", word="crane", number=1, **seat)
    assert ada.do(shared, "guess", word="crane", number=1, **seat) == reply
    ada.guess(shared, "moist")
    later = ada.guess(shared, "fudge")
    assert ada.do(shared, "guess", word="crane", number=1, **seat) == later


def test_the_other_player_may_open_with_the_same_word(ada, shared):
    ada.do(shared, "guess", word="crane", number=1, seat=0)
    view = ada.do(shared, "guess", word="crane", number=1, seat=1)
    assert [len(view[side]["guesses"]) for side in ("you", "opponent")] == [1, 1]


def test_giving_up_and_a_rematch_with_the_starter_swapped(ada, shared):
    view = ada.do(shared, "leave")
    assert (view["you"]["name"], view["result"]["winner"]) == ("Player 2", "you")
    assert ada.do(shared, "leave") == view
    code = ada.do(shared, "rematch")["rematch"]["code"]
    ada.lock(code, "apple")
    assert ada.lock(code, "heart")["you"]["name"] == "Player 2"


@pytest.mark.parametrize("drawn", [0, 1])
def test_the_draw_picks_the_starter_except_against_the_computer(ada, monkeypatch, drawn):
    monkeypatch.setattr(creation.secrets, "randbelow", lambda bound: drawn)
    code = ada.create("local")["code"]
    ada.lock(code, "plumb")
    assert ada.lock(code, "clerk")["you"]["seat"] == drawn
    assert ada.lock(ada.create("computer")["code"], "plumb")["your_turn"]
