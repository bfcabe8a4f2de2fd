"""Every way that a game ends, against both players' records."""

from functools import partial

import pytest

from games.models import Seat
from tests.support.accounts import record
from tests.support.games import start_computer_game
from tests.support.players import Match
from tests.support.together import together

NOTHING = (0, 0, 0, 0, None)


def solved(clock, match):
    match.finish()


def left(clock, match):
    match.second.do(match.code, "leave")


def claimed(clock, match):
    match.first.guess(match.code, "crane")
    match.second.view(match.code)
    clock.run(minutes=5)
    match.first.do(match.code, "claim")


def expired(clock, match):
    clock.jump(days=1)


@pytest.mark.parametrize(
    ("end", "first", "second"),
    [  # wins, losses, played, karma, score
        (solved, (1, 0, 1, 1, 1), (0, 1, 1, 1, None)),
        (left, (1, 0, 1, 1, None), (0, 1, 1, 0, None)),
        (claimed, (1, 0, 1, 1, None), (0, 1, 1, 0, None)),
        (expired, NOTHING, NOTHING),
    ],
)
def test_online_endings(clock, ada, ben, end, first, second):
    match = Match(ada, ben)
    end(clock, match)
    for player, expected in ((match.first, first), (match.second, second)):
        score = player.view(match.code)["result"]["score"]
        assert (*record(player), score) == expected
    assert list(Seat.objects.exclude(score=None).values_list("score", flat=True)) == (
        [1] if end is solved else []
    )


def test_cancelled(ada, ben):
    code = ada.create()["code"]
    ben.lock(code, "clerk")
    ada.do(code, "cancel")
    assert record(ada) == record(ben) == NOTHING[:4]
    assert ada.refused(code, "kudos") == "not_available"


def test_the_computer_and_pass_and_play_leave_no_record(ada):
    practice, shared = start_computer_game(ada), ada.create("local")["code"]
    for _ in range(2):
        ada.lock(shared, "clerk")
    for code in (practice, shared):
        assert ada.guess(code, "clerk")["result"]["score"] == 1
        assert ada.refused(code, "kudos") == "not_available"
    assert record(ada) == NOTHING[:4]


def test_kudos_pays_two_once_and_only_after_a_result(match):
    assert match.first.refused(match.code, "kudos") == "not_available"
    assert "kudos" in match.finish()["can"]
    view = match.first.do(match.code, "kudos")
    assert "kudos" not in view["can"]
    assert match.first.do(match.code, "kudos") == view
    assert match.second.view(match.code)["opponent"]["gave_kudos"]
    assert (match.first.me()["karma"], match.second.me()["karma"]) == (1, 3)


def test_no_kudos_to_a_leaver(match):
    match.second.do(match.code, "leave")
    assert match.first.refused(match.code, "kudos") == "not_available"
    match.second.do(match.code, "kudos")
    assert (match.first.me()["karma"], match.second.me()["karma"]) == (3, 0)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_endings_and_kudos_pay_once(match):
    tabs = [match.first.second_tab() for _ in range(4)]
    together(
        *(partial(t.do, match.code, "guess", word=match.second_secret, number=1) for t in tabs)
    )
    together(*(partial(tab.do, match.code, "kudos") for tab in tabs))
    assert (record(match.first), record(match.second)) == ((1, 0, 1, 1), (0, 1, 1, 3))


def test_whoever_loses_by_a_claim_gets_no_kudos(clock, ada, ben):
    match = Match(ada, ben)
    claimed(clock, match)
    assert match.first.refused(match.code, "kudos") == "not_available"
    assert match.second.me()["karma"] == 0


def test_an_expired_game_has_no_result_to_give_kudos_for(clock, ada, ben):
    match = Match(ada, ben)
    expired(clock, match)
    assert {player.refused(match.code, "kudos") for player in (ada, ben)} == {"not_available"}
