import pytest

from accounts.models import Player
from games.models import Game, Guess, Seat
from tests.support.players import Match, error_of


def test_the_creator_is_seated_at_once_under_a_friendly_name(ada):
    view = ada.create()
    assert (view["status"], view["opponent"], view["result"]) == ("choosing", None, None)
    assert view["can"][:2] == ["lock", "cancel"]
    assert len(view["you"]["name"].split()) == 2


def test_a_whole_game(match):
    code, first, second = match.code, match.first, match.second
    view = first.guess(code, "banjo")
    assert not view["your_turn"]
    assert second.view(code)["opponent"]["guesses"] == view["you"]["guesses"]
    second.guess(code, "moist")

    won = match.finish()
    assert won["status"] == "finished"
    assert won["result"] == {
        "winner": "you",
        "reason": "solved",
        "forfeit": None,
        "score": 2,
        "opponent_secret": match.second_secret,
    }
    lost = second.view(code)["result"]
    assert (lost["winner"], lost["score"]) == ("opponent", None)
    assert lost["opponent_secret"] == match.first_secret


def test_the_view_carries_what_the_clues_prove(ada, ben):
    match = Match(ada, ben, ("clerk", "clerk"))
    match.first.guess(match.code, "banjo")
    match.second.guess(match.code, "moist")
    you = match.first.guess(match.code, "baker")["you"]
    assert you["guesses"] == [{"word": "banjo", "clue": 0}, {"word": "baker", "clue": 3}]
    assert (you["proven"], you["absent"]) == ({"e": 1, "k": 1, "r": 1}, list("abjno"))


def test_either_player_may_start(ada, ben):
    assert {Match(ada, ben).first for _ in range(30)} == {ada, ben}


def test_the_friend_may_lock_first(ada, ben):
    code = ada.create()["code"]
    assert ben.lock(code, "clerk")["opponent"]["locked"] is False
    assert ada.lock(code, "plumb")["status"] == "playing"


@pytest.mark.parametrize(
    ("word", "number", "code"),
    [
        ("cat", 2, "wrong_length"),
        ("", 2, "wrong_length"),
        ("cranes", 2, "wrong_length"),
        ("zzzzz", 2, "not_a_word"),
        ("cr4ne", 2, "not_a_word"),
        (" BANJO", 2, "already_guessed"),
        ("crane", 1, "out_of_step"),
        ("crane", 10**30, "out_of_step"),
    ],
)
def test_a_refused_word_costs_no_turn(match, word, number, code):
    match.first.guess(match.code, "banjo")
    match.second.guess(match.code, "banjo")
    before = match.first.view(match.code)
    assert match.first.refused(match.code, "guess", word=word, number=number) == code
    assert match.first.view(match.code) == before


def test_out_of_turn(match):
    assert match.second.refused(match.code, "guess", word="crane", number=1) == "not_your_turn"


def test_words_are_read_as_people_type_them(match):
    assert match.first.guess(match.code, " CRÊ\u200bPE\n")["you"]["guesses"][0]["word"] == "crepe"


def test_a_guess_sent_again_is_one_row_and_one_turn(match):
    reply = match.first.do(match.code, "guess", word="crane", number=1)
    assert match.first.do(match.code, "guess", word="Crane", number=1) == reply
    match.second.guess(match.code, "moist")
    assert match.first.do(match.code, "guess", word="crane", number=1)["your_turn"]
    assert Guess.objects.count() == 2


def test_the_winning_guess_and_a_lock_may_be_sent_again(match):
    assert match.friend.lock(match.code, "clerk")["version"] == 3
    assert match.friend.refused(match.code, "lock", word="crane") == "already_locked"
    won = match.finish()
    assert match.first.do(match.code, "guess", word=match.second_secret, number=1) == won


def test_a_link_preview_creates_nothing(ada, ben, eve):
    view = ada.create()
    for preview in (eve.client.get, eve.client.head):
        assert preview(f"/g/{view['code']}").status_code == 200
    assert (Player.objects.count(), "sessionid" in eve.client.cookies) == (1, False)
    assert ada.view(view["code"]) == view
    assert ben.lock(view["code"], "clerk")["you"]["seat"] == 1


def test_a_refused_word_takes_no_seat(ada, ben):
    code = ada.create()["code"]
    assert ben.refused(code, "lock", word="zzzzz") == "not_a_word"
    assert ada.view(code)["opponent"] is None


def test_a_visitor_can_do_nothing_but_lock(ada, eve):
    code = ada.create()["code"]
    assert error_of(eve.get(f"/api/games/{code}")) == "not_seated"
    assert eve.refused(code, "cancel") == "not_seated"


def test_a_third_visitor_sees_nothing(match, eve):
    view = match.first.guess(match.code, "fjord")
    page = eve.get(f"/g/{match.code}")
    assert (page.status_code, "This room is full" in page.text) == (403, True)
    for private in ("fjord", view["you"]["name"], view["opponent"]["name"]):
        assert private not in page.text
    assert error_of(eve.get(f"/api/games/{match.code}")) == "room_full"
    assert eve.refused(match.code, "lock", word="crane") == "room_full"
    assert eve.refused(match.code, "leave") == "room_full"


@pytest.mark.parametrize("command", ["cancel", "leave"])
def test_leaving_before_both_locks_cancels(ada, ben, command):
    code = ada.create()["code"]
    ben.lock(code, "clerk")
    view = ada.do(code, command)
    assert (view["status"], view["result"]) == ("cancelled", None)
    assert ada.do(code, command) == view
    assert ada.refused(code, "lock", word="plumb") == "cancelled"


def test_nobody_joins_a_cancelled_room(ada, ben):
    code = ada.create()["code"]
    ada.do(code, "cancel")
    assert ben.refused(code, "lock", word="clerk") == "cancelled"


def test_a_late_cancel_costs_nothing(match):
    response = match.host.attempt(match.code, "cancel")
    assert (response.status_code, error_of(response)) == (409, "already_started")
    assert match.host.view(match.code)["status"] == "playing"


def test_leaving_is_a_forfeit(match):
    view = match.second.do(match.code, "leave")
    assert (view["result"]["winner"], view["result"]["reason"]) == ("opponent", "forfeit")
    assert match.second.do(match.code, "leave") == view
    result = match.first.view(match.code)["result"]
    assert (result["winner"], result["score"]) == ("you", None)
    assert result["opponent_secret"] == match.second_secret
    assert match.first.refused(match.code, "leave") == "game_over"
    assert not Seat.objects.exclude(score=None).exists()


def test_a_rematch_seats_both_and_swaps_the_starter(match, eve):
    assert match.first.refused(match.code, "rematch") == "not_available"
    match.finish()
    code = match.first.do(match.code, "rematch")["rematch"]["code"]
    assert match.second.view(match.code)["rematch"] == {"code": code, "asked_by": "opponent"}
    assert match.second.do(match.code, "rematch")["rematch"]["code"] == code
    assert eve.refused(code, "lock", word="crane") == "room_full"
    match.first.lock(code, "apple")
    assert match.second.lock(code, "heart")["your_turn"]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_cancelled_rematch_can_be_asked_for_again(match):
    match.finish()
    declined = match.first.do(match.code, "rematch")["rematch"]["code"]
    match.second.do(declined, "cancel")
    assert match.first.view(match.code)["rematch"] is None
    code = match.second.do(match.code, "rematch")["rematch"]["code"]
    assert match.first.view(code)["status"] == "choosing"


def test_each_refusal_of_a_word_has_its_own_message(match):
    match.first.guess(match.code, "banjo")
    replies = [match.first.attempt(match.code, "guess", word="crane", number=2)]
    match.second.guess(match.code, "moist")
    for word in ("cat", "zzzzz", "banjo"):
        replies.append(match.first.attempt(match.code, "guess", word=word, number=2))
    assert len({reply.json()["error"]["message"] for reply in replies}) == 4


def test_a_secret_is_read_as_a_guess_is(ada):
    code = ada.create()["code"]
    assert ada.refused(code, "lock", word="cat") == "wrong_length"
    assert ada.lock(code, " CRÊ\u200bPE\n")["you"]["secret"] == "crepe"


def test_the_host_cannot_take_the_other_seat_too(ada):
    code = ada.create()["code"]
    ada.lock(code, "plumb")
    assert ada.second_tab().refused(code, "lock", word="clerk") == "already_locked"
    assert ada.view(code)["opponent"] is None
