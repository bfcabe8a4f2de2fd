"""Setting a quiz, and playing it through the API."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from clubs import models, quizzes
from games.commands.registry import OFFERS
from games.models import Game
from tests.support.groups import Quiz, Race
from tests.support.players import MISSES, error_of
from tests.support.together import together

WORD, RIVALS_GUESS, LATER_WORD, LATER_HINT = "kudzu", "nymph", "zorblax", "an alien"
TWO_WORDS = [("cat", "It purrs"), ("Zorblax", "A made-up name")]


def outcomes(quiz, player):
    return [(word["word"], word["outcome"]) for word in quiz.view(player)["words"]]


def test_players_go_through_the_words_at_their_own_pace(clock, host, ben, cy):
    quiz = Quiz(host, ben, cy, words=TWO_WORDS)
    assert quiz.view(ben)["game"] is None
    first = quiz.do(ben, "next")
    assert (first["code"], first["hint"]) == (quiz.code, "It purrs")
    assert quiz.do(ben, "next") == first == quiz.view(ben)
    assert quiz.play(ben, "dog", "cat")["result"]["score"] == 2
    assert quiz.view(ben)["game"] == first["game"]

    clock.jump(days=6)
    last = quiz.play(ben, "zorblax")
    assert last["result"]["score"] == 1
    assert quiz.board(ben) == last["code"]
    assert quiz.standings(cy, "solved", "guesses") == [("Ben", 2, 3), ("Cy", 0, 0)]
    assert outcomes(quiz, ben) == [("cat", "solved"), ("zorblax", "solved")]
    assert outcomes(quiz, cy) == [(None, None)] * 2
    assert cy.get(f"/join?code={quiz.code}").url == quiz.page


def test_the_defaults_and_a_word_given_twice(clock, host):
    view = Quiz(host, words=["Cat", " cat ", "dog"]).view(host)
    assert (view["rules"], view["language"], view["standings"]) == ("counts", "en", [])
    assert view["closes_at"].startswith("2027-03-08T12:00")
    assert [word["word"] for word in view["words"]] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("days", bad) for bad in (0, 2, "7", None)),
        ("rules", "chess"),
        ("language", "xx"),
        ("nickname", " "),
        ("title", "a " * 40),
        *(("words", bad) for bad in ([], "cat", ["cat"], [{"hint": "x"}], [{"word": "cat"}] * 31)),
        *(("words", [{"word": bad}]) for bad in ("ox", "caterpillar", "ice tea", "кот", "a\0b")),
        ("words", [{"word": "cat", "hint": "a " * 60}]),
    ],
)
def test_a_bad_option_is_named_and_makes_nothing(host, field, value):
    body = {"nickname": "Ada", "words": [{"word": "cat"}], field: value}
    reply = host.post("/api/quizzes", body)
    assert (reply.status_code, error_of(reply)) == (400, "bad_request")
    assert field in reply.json()["error"]["message"]
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("language", "typed", "words"),
    [
        ("de", ["Größe", "Tür"], ["grösse", "tür"]),
        ("es", ["suen\u0303o", "Ramón"], ["sueño", "ramon"]),
        ("ru", ["Актёр", "кот"], ["актер", "кот"]),
    ],
)
def test_lengths_mix_in_any_language(clock, host, ben, language, typed, words):
    quiz = Quiz(host, ben, words=typed, language=language)
    for word in words:
        board = quiz.play(ben, word)
        assert (board["language"], board["length"]) == (language, len(word))
    assert outcomes(quiz, ben) == [(word, "solved") for word in words]


def test_colours_have_the_rows_of_each_words_length(clock, host, ben):
    quiz = Quiz(host, ben, words=["clerk", "cat"], rules="colours")
    assert quiz.play(ben, misses=6)["result"]["reason"] == "out_of_guesses"
    assert quiz.play(ben, "dog", "pig", "hen", "fox", "owl", "elk")["result"] is None
    assert outcomes(quiz, ben) == [("clerk", "out_of_guesses"), (None, None)]
    assert quiz.standings(ben, "place", "solved", "guesses") == [("Ben", None, 0, 12)]


def test_leaving_and_removal_give_no_second_go(clock, committing, host, ben):
    quiz = Quiz(host, ben, words=["cat", "dog", "hen"])
    quiz.play(ben, "cat"), quiz.play(ben, "pig")
    with committing():
        quiz.do(ben, "leave")
    quiz.do(ben, "join", nickname="Benny")
    assert outcomes(quiz, ben) == [("cat", "solved"), (None, "called_off"), (None, None)]

    board, member = quiz.board(ben), quiz.id_of(ben)
    with committing():
        quiz.do(host, "remove", member=member)
    assert ben.attempt(board, "guess", word="hen", number=1).status_code in {409, 410}
    assert quiz.refused(ben, "next") == "not_a_member"
    assert quiz.refused(ben, "join", nickname="Ben") == "removed"
    assert quiz.standings(host) == []

    quiz.do(host, "readmit", member=member)
    quiz.do(ben, "join", nickname="Ben")
    assert quiz.board(ben) == board
    assert quiz.standings(host, "solved", "guesses") == [("Ben", 1, 2)]


def test_each_keeps_to_their_part(clock, host, ben, eve):
    quiz = Quiz(host, ben)
    assert {quiz.refused(host, action) for action in ("next", "leave")} == {"not_available"}
    assert quiz.refused(host, "hand_over", member=quiz.id_of(ben)) == "not_found"
    for action in ("close", "delete", "correct"):
        assert quiz.refused(ben, action, word="cat") == "forbidden"
    assert error_of(eve.get(quiz.api)) == quiz.refused(eve, "next") == "not_a_member"


@pytest.mark.parametrize("days", [*quizzes.DAYS, None])
def test_closing_by_time_or_by_hand(clock, committing, host, ben, cy, eve, days):
    quiz = Quiz(host, ben, cy, words=["clerk", "plumb"], days=days or 1)
    quiz.play(ben, "clerk")
    clock.jump(days=days or 1, seconds=-1)
    board = quiz.play(ben, misses=1)["code"]
    assert not quiz.view(ben)["closed"]
    if days:
        clock.jump(seconds=1)
    else:
        with committing():
            closed = quiz.do(host, "close")
        clock.jump(minutes=1)
        assert quiz.do(host, "close")["closes_at"] == closed["closes_at"]

    assert outcomes(quiz, ben) == [("clerk", "solved"), (None, "time" if days else "called_off")]
    assert ben.attempt(board, "guess", word="plumb", number=2).status_code in {409, 410}
    assert quiz.refused(cy, "next") == quiz.refused(eve, "join", nickname="Eve") == "expired"
    assert quiz.standings(cy, "solved", "guesses") == [("Ben", 1, 2), ("Cy", 0, 0)]


def test_deleting_it_leaves_each_player_their_boards(clock, committing, host, ben):
    quiz = Quiz(host, ben, words=["clerk", "plumb"])
    won, open_board = quiz.play(ben, "clerk")["code"], quiz.board(ben)
    with committing():
        assert quiz.do(host, "delete") == {}
    assert error_of(ben.get(quiz.api)) == "not_found"
    assert ben.view(won)["result"]["score"] == 1
    assert "plumb" not in ben.get(f"/api/games/{open_board}").text


def test_a_word_can_be_corrected_until_somebody_begins_it(clock, host, ben):
    quiz = Quiz(host, ben, words=[("clerq", "At a desk"), "plumm"])
    assert quiz.refused(host, "correct", word="plumm") == "bad_request"
    assert quiz.refused(host, "correct", word="plumb", number=3) == "bad_request"
    quiz.do(host, "correct", word="Clerk")
    assert quiz.do(ben, "next")["hint"] == "At a desk"
    assert quiz.refused(host, "correct", word="crane") == "not_available"
    quiz.do(host, "correct", word="plum", hint="A fruit", number=2)
    quiz.play(ben, "clerk"), quiz.play(ben, "plum")
    assert outcomes(quiz, ben) == [("clerk", "solved"), ("plum", "solved")]


def test_two_hundred_players_fit_and_cost_no_more_queries(clock, host, ben, cy, eve):
    quiz = Quiz(host, ben)
    quiz.play(ben, "clerk")

    def queries():
        with CaptureQueriesContext(connection) as made:
            ben.get(quiz.api), ben.get(quiz.page), host.get(quiz.page)
        return len(made)

    queries()
    with_one, group = queries(), models.Quiz.objects.get()
    players = Player.objects.bulk_create(Player() for _ in range(quizzes.MOST_PLAYERS - 2))
    models.Member.objects.bulk_create(
        models.Member(group=group, player=one, nickname=f"P{one.pk}", key=f"p{one.pk}")
        for one in players
    )
    assert len(quiz.do(cy, "join", nickname="Cy")["standings"]) == 200
    quiz.play(cy, "clerk")
    assert quiz.refused(eve, "join", nickname="Eve") == "full"
    assert queries() == with_one


@pytest.mark.django_db(transaction=True)
def test_two_nexts_at_once_deal_one_board(host, ben):
    quiz, tab = Quiz(host, ben, words=TWO_WORDS), ben.second_tab()
    board, reply = together(
        lambda: quiz.board(ben), lambda: tab.submit(quiz.page, {"action": "next"})
    )
    assert reply.url == Game.objects.get().get_absolute_url() == f"/g/{board}"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["close", "delete"])
def test_no_board_outlives_a_quiz_that_ends_as_it_is_dealt(host, ben, action):
    quiz = Quiz(host, ben)
    dealt, _ = together(lambda: quiz.attempt(ben, "next"), lambda: quiz.do(host, action))
    assert dealt.status_code in {200, 403, 404, 410}
    assert not Game.objects.filter(ended_at=None).exists()


def test_a_race_and_a_quiz_do_not_answer_to_each_others_codes(clock, host, ben):
    quiz, race = Quiz(host, ben), Race(host, ben)
    for page, api in [
        (f"/race/{quiz.code}", f"/api/races/{quiz.code}"),
        (f"/quiz/{race.code}", f"/api/quizzes/{race.code}"),
    ]:
        replies = [host.get(page + rest) for rest in ("", "/screen", "/settings", "/results.csv")]
        replies += [host.post(f"{api}/{name}", {"nickname": "A"}) for name in ("join", "next")]
        assert {reply.status_code for reply in [*replies, host.get(api)]} == {404}
    assert {quiz.refused(host, action) for action in ("start", "end")} == {"not_found"}


def all_that_is_shown(quiz, player, board):
    """Every page and reply that has to do with the quiz, including every command's."""
    replies = [player.attempt(board, kind) for kind in OFFERS if kind != "leave"]
    pages = "", "/settings", "/results", "/results.csv", "/words", "/words/1", "/words/2"
    paths = [
        *(f"/g/{board}{rest}" for rest in ("", "/review")),
        *(f"/api/games/{board}{rest}" for rest in ("", "/review", "/why/k")),
        *(quiz.page + rest for rest in pages),
        *(quiz.api, f"/quiz/new?back={quiz.code}", "/", "/api/inbox", "/profile/export"),
    ]
    return " ".join(reply.text for reply in [*replies, *map(player.get, paths)]).lower()


@pytest.mark.parametrize("way", ["stays", "rejoins", "closed", "expired"])
def test_a_word_reaches_nobody_who_has_not_finished_it(clock, committing, host, ben, cy, way):
    quiz = Quiz(host, ben, cy, words=[WORD])
    rivals_board = quiz.play(cy, RIVALS_GUESS, WORD)["code"]
    board = quiz.play(ben, misses=1)["code"]
    with committing():
        if way == "rejoins":
            quiz.do(ben, "leave"), quiz.do(ben, "join", nickname="Ben")
        elif way == "closed":
            quiz.do(host, "close")
        elif way == "expired":
            clock.jump(days=8)
    shown = all_that_is_shown(quiz, ben, board) + ben.get(f"/api/games/{rivals_board}").text
    assert quiz.code.lower() in shown
    assert WORD not in shown
    assert RIVALS_GUESS not in shown


def test_finishing_one_word_shows_nothing_of_the_next(clock, host, ben, cy):
    quiz = Quiz(host, ben, cy, words=[WORD, (LATER_WORD, LATER_HINT)])
    quiz.play(cy, RIVALS_GUESS, WORD), quiz.play(cy, "kitchen", LATER_WORD)
    board = quiz.play(ben, misses=1)["code"]
    ben.do(board, "leave")
    shown = all_that_is_shown(quiz, ben, board)
    assert all(known in shown for known in (WORD, RIVALS_GUESS, MISSES[0]))
    assert not any(secret in shown for secret in (LATER_WORD, LATER_HINT, "kitchen"))
