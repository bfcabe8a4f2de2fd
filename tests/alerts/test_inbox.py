import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.lifecycle import tidy
from games.live import downtime
from tests.support.accounts import sign_in
from tests.support.players import Match, error_of


def inbox(player, *fields):
    games = player.get("/api/inbox").json()["games"]
    return [
        tuple(game[name] for name in fields) if fields[1:] else game[fields[0]] for game in games
    ]


def test_a_visitor_has_an_empty_one_and_is_made_no_player(ada):
    assert ada.get("/api/inbox").json() == {"games": [], "count": 0}
    assert not Player.objects.exists()


def test_what_needs_you_comes_first_by_deadline(clock, begin, ada, ben):
    waiting = begin(days=1)
    ada.guess(waiting, "banjo")
    practice = ada.create("computer")["code"]
    lost = begin(days=1)
    ada.guess(lost, "banjo"), ben.guess(lost, "plumb")
    offered = ben.do(lost, "rematch")["rematch"]["code"]
    week, asked, live = begin(days=7), ben.create(opponent="ada", days=3)["code"], begin()
    timed = begin(clock="brisk")
    ada.view(timed)
    assert inbox(ada, "code", "state", "status", "your_turn") == [
        (timed, "Your turn, clock running", "playing", True),
        (live, "Your turn", "playing", True),
        (offered, "Rematch offered", "choosing", False),
        (asked, "New challenge", "choosing", False),
        (week, "Your turn", "playing", True),
        (lost, "You lost", "finished", False),
        (practice, "Choose your word", "choosing", False),
        (waiting, "Their turn", "playing", False),
    ]
    assert ada.get("/api/inbox").json()["count"] == 6
    assert "clerk" not in ada.get("/api/inbox").text


def test_an_invite_that_nobody_has_taken_is_not_counted(ada):
    ada.create(days=7)
    assert inbox(ada, "needs_you", "awaits_you") == [(True, False)]


def test_of_forty_slow_games_the_oldest_is_first_if_it_is_the_one_that_waits(clock, begin, ada):
    oldest = begin(days=7)
    for _ in range(39):
        clock.jump(minutes=1)
        ada.guess(begin(days=1), "banjo")
    codes = inbox(ada, "code")
    assert (codes[0], len(codes)) == (oldest, 40)


def test_its_queries_do_not_grow_with_its_games(begin, ada, ben):
    def queries(path):
        with CaptureQueriesContext(connection) as made:
            ada.get(path)
        return len(made)

    downtime.beat()
    counts = []
    for _ in range(3):
        begin(days=3), begin(clock="brisk"), begin(rated=True), ben.do(begin(), "leave")
        ben.lock(ada.create(opponent="ben")["code"], "clerk")
        counts.append((queries("/api/inbox"), queries("/")))
    assert counts[0] == counts[1] == counts[2]


def test_a_result_stays_until_it_is_looked_at(clock, begin, ada, ben):
    code = begin()
    ada.guess(code, "clerk")
    clock.jump(days=60)
    assert (inbox(ada, "code"), inbox(ben, "code")) == ([], [code])
    ben.get(f"/api/games/{code}?hidden")
    assert inbox(ben, "code") == [code]
    ben.get(f"/g/{code}")
    assert inbox(ben, "code") == []


def test_a_game_that_was_claimed_does_not_vanish(clock, begin, ada, ben):
    code = begin()
    ada.view(code)
    clock.run(minutes=6)
    ben.do(code, "claim")
    assert inbox(ada, "state") == ["You lost"]


@pytest.mark.parametrize("is_stored", [False, True])
def test_what_time_has_ended_is_listed_if_anyone_was_waiting(clock, begin, ada, ben, is_stored):
    begin(), begin(days=1), ada.create(), ada.create("computer")
    ada.lock(ada.create(days=1)["code"], "plumb")
    ada.create(opponent="ben")
    clock.jump(hours=25)
    if is_stored:
        tidy()
    ended = ["Challenge expired", "Game expired", "Invite expired", "You lost on time"]
    assert sorted(inbox(ada, "state")) == ended
    assert sorted(inbox(ben, "state")) == ["Game expired", "You won on time"]
    codes = inbox(ada, "code")
    assert len(ada.post("/api/inbox/seen", {"codes": codes[1:]}).json()["games"]) == 1
    assert len(inbox(ben, "code")) == 2


def test_only_the_asker_hears_of_a_challenge_that_came_to_nothing(begin, ada, ben):
    ada.do(ada.create(opponent="ben")["code"], "cancel")
    assert inbox(ada, "state") == inbox(ben, "state") == []
    ben.do(ada.create(opponent="ben")["code"], "cancel")
    assert (inbox(ada, "state"), inbox(ben, "state")) == (["Declined"], [])


def test_a_guests_unseen_result_follows_them_in(begin, ada, ben, eve):
    ben.do(Match(eve, ben).code, "leave")
    sign_in(eve, "Ada")
    assert inbox(ada, "state") == ["You won"]


@pytest.mark.parametrize("codes", [["\0"], "K7QM2XWD", [1], None])
def test_bad_codes_are_refused(ada, codes):
    assert error_of(ada.post("/api/inbox/seen", {"codes": codes})) == "bad_request"


def test_a_rematch_that_nobody_answers_is_not_called_an_invite(clock, begin, ada, ben):
    code = begin(days=1)
    ben.do(code, "leave"), ada.do(code, "rematch")
    clock.jump(hours=25)
    assert "Rematch expired" in inbox(ada, "state")


def test_time_left_is_not_rounded_up(clock, begin, ada):
    begin(days=7), begin(days=3)
    clock.jump(hours=11, minutes=10)
    assert re.findall(r">([^<>]+)</time> left", ada.get("/").text) == ["60 hours", "6 days"]
