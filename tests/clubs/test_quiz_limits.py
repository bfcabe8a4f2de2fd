"""The limits that a quiz meets, and input that makes no sense."""

import limits
import pytest

from clubs import models
from clubs.quizzes import MOST_PLAYERS
from tests.support.bad_input import MALFORMED
from tests.support.groups import Quiz
from tests.support.players import LocalPlayer, error_of

NEW = {"nickname": "Ada", "words": [{"word": "clerk"}]}


def test_new_quizzes_are_limited_by_player_and_by_address(settings, ada, ben):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"quizzes": "2/hour", "address_quizzes": "3/hour"}
    assert error_of(ada.post("/api/quizzes", NEW | {"days": 2})) == "bad_request"
    Quiz(ada), Quiz(ada)
    assert error_of(ada.post("/api/quizzes", NEW)) == "rate_limited"
    Quiz(ben)
    assert error_of(ben.post("/api/quizzes", NEW)) == "rate_limited"
    Quiz(LocalPlayer("10.0.0.2"))
    assert models.Quiz.objects.count() == 4


def test_playing_spends_nothing_that_an_address_shares(settings, host, ben):
    quiz = Quiz(host, ben, words=["cat", "plumb"])
    shared = [name for name in settings.RATE_LIMITS if name.startswith("address_")]
    settings.RATE_LIMITS = settings.RATE_LIMITS | dict.fromkeys([*shared, "games"], "0/hour")
    for word in ("cat", "plumb"):
        assert ben.get(quiz.page).status_code == 200
        assert ben.get(f"/g/{quiz.board(ben)}").status_code == 200
        assert quiz.play(ben, word)["result"]["score"] == 1


@pytest.mark.parametrize(
    ("name", "tries"), [("address_guests", 5), ("address_joins", 5), ("address_wrong_codes", 1)]
)
def test_a_full_quiz_at_one_address_has_tries_to_spare(settings, name, tries):
    [rate] = limits.parse_many(settings.RATE_LIMITS[name])
    assert (rate.get_expiry(), rate.amount > tries * MOST_PLAYERS) == (3600, True)


def test_malformed_bodies_are_refused_and_change_nothing(host, ben, eve):
    quiz = Quiz(host, ben)
    before = quiz.view(host)
    routes = [(eve, "/api/quizzes"), (eve, f"{quiz.api}/join"), (host, f"{quiz.api}/remove")]
    for player, path in routes:
        for body in MALFORMED:
            assert error_of(player.post(path, body)), (path, body)
    odd_words = [None, "clerk", [None], ["clerk"], [{}], [{"word": 7}], [{"word": "\0"}], []]
    for words in odd_words:
        assert error_of(eve.post("/api/quizzes", NEW | {"words": words})) == "bad_request"
    for fields in ({"member": 2**63}, {"member": "1"}, {"reason": None}, {"reason": "x" * 501}):
        assert quiz.refused(ben, "report", **fields)
    assert (quiz.view(host), models.Quiz.objects.count()) == (before, 1)


def test_a_nul_reaches_no_database(host, ben):
    quiz = Quiz(host, ben, words=[("clerk", "a\0b")], title="a\0b")
    assert quiz.do(ben, "report", reason="a\0b")["title"] == "ab"
    assert ben.get("/quiz/U%00234679").status_code == 404
