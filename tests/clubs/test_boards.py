"""A quiz's board, and a race's with a set word: what it shows, where it leads and what it hides."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Round
from tests.support.groups import Quiz, Race

WORDS = [("cat", "<b>It purrs</b>"), ("zorblax", "")]


def test_a_board_has_its_hint_as_text_and_its_place_in_the_quiz(host, ben):
    quiz = Quiz(host, ben, words=WORDS, title="Pets")
    board = quiz.board(ben)
    view, page = ben.view(board), ben.get(f"/g/{board}").text
    place = {"code": quiz.code, "title": "Pets", "number": 1, "words": 2}
    assert view["quiz"] == place | {"closed": False, "more": False}
    assert view["word_hint"] == "<b>It purrs</b>"
    assert "&lt;b&gt;It purrs" in page
    assert "<b>It purrs" not in page
    assert "Word 1 of 2" in page


def test_a_racers_board_has_its_rounds_hint(host, ben, cy):
    race = Race(host, ben, cy, word="clerk")
    Round.objects.update(hint="Keeps records")
    race.do(host, "start")
    assert 'dir="auto">Keeps records<' in ben.get(f"/g/{race.board(ben)}").text


def test_a_result_leads_on_only_while_its_player_has_a_word_left(host, ben, cy):
    quiz = Quiz(host, ben, cy, words=WORDS)
    first = quiz.play(ben, "cat")
    assert first["quiz"]["more"]
    quiz.board(ben)
    assert ben.view(first["code"])["quiz"]["more"]
    assert not quiz.play(ben, "zorblax")["quiz"]["more"]
    assert not ben.view(first["code"])["quiz"]["more"]
    left = quiz.play(cy, "cat")["code"]
    quiz.do(cy, "leave")
    assert not cy.view(left)["quiz"]["more"]


def test_a_move_asks_about_its_quiz_once(host, ben):
    board = Quiz(host, ben, words=WORDS).board(ben)
    with CaptureQueriesContext(connection) as queries:
        ben.do(board, "guess", word="dog", number=1)
    assert sum("clubs_" in query["sql"] for query in queries) == 1


def test_a_board_and_its_spelling_outlast_the_quiz(host, ben):
    quiz = Quiz(host, ben, words=["Zoé"], language="fr")
    board = quiz.play(ben, "zoe")["code"]
    quiz.attempt(host, "delete")
    view = ben.view(board)
    assert (view["quiz"], view["spellings"]) == (None, {"zoe": "zoé"})
    page = ben.get(f"/g/{board}").text
    assert 'id="home"' in page
    assert quiz.page not in page


@pytest.mark.parametrize("ending", ["expired", "cancelled"])
def test_a_board_that_was_not_played_out_keeps_its_word(clock, committing, host, ben, ending):
    quiz = Quiz(host, ben, words=["zorblax"], days=1)
    board = quiz.play(ben, "kitchen")["code"]
    with committing():
        clock.jump(days=1) if ending == "expired" else quiz.do(host, "close")
    refusal = ben.attempt(board, "guess", word="zorblax", number=2).json()["error"]
    assert refusal["code"] == ending
    assert "room" not in refusal["message"]
    assert ben.view(board)["quiz"]["closed"]
    for path in ["/g/{}", "/api/games/{}", "/g/{}/review", "/api/games/{}/review"]:
        assert "zorblax" not in ben.get(path.format(board)).text.lower()
    assert "Back to your game" in ben.get(f"/g/{board}/review").text
    assert ben.post(f"/api/games/{board}/retry", {"guess": 1}).status_code == 409


@pytest.mark.parametrize("kind", [Quiz, Race])
def test_a_board_its_review_and_a_second_try_lead_back_to_the_group(host, ben, cy, kind):
    group = Quiz(host, ben) if kind is Quiz else Race(host, ben, cy, word="clerk")
    if kind is Race:
        group.do(host, "start")
    board = group.play(ben, "clerk", misses=1)["code"]
    again = ben.post(f"/api/games/{board}/retry", {"guess": 2}).json()["code"]
    ben.do(again, "leave")
    for path in [board, f"{board}/review", again, f"{again}/review"]:
        page = ben.get(f"/g/{path}?seeking").text
        assert f'href="{group.page}"' in page
        assert 'href="/"' not in page
        assert "seek-bar" not in page
