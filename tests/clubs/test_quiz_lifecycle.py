"""A quiz through signing in, device links, the download, deletion and tidying up."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from clubs import lifecycle, models
from games import lifecycle as games_lifecycle
from games.lifecycle import tidy
from games.models import Game
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.devices import code_of, linked_to, sees, use
from tests.support.groups import Club, Quiz
from tests.support.players import LocalPlayer, error_of
from tests.support.together import together

WORDS = [("clerk", "At a desk"), ("plumb", "Straight down"), ("Zorblax", "Made up")]


@pytest.fixture
def quiz(clock, host, ben, cy):
    return Quiz(host, ben, cy, words=WORDS, title="Week 3")


@pytest.fixture
def account(eve):
    sign_up(eve, "eve_e")
    return eve


def open_boards():
    return list(Game.objects.filter(ended_at=None).values_list("code", flat=True))


def test_a_quiz_follows_its_setter_and_its_player_into_accounts(quiz, host, ben):
    quiz.play(ben, "clerk"), quiz.play(ben, misses=1)
    for player, name in ((host, "ada_a"), (ben, "ben_b")):
        before, elsewhere = quiz.view(player), LocalPlayer()
        sign_up(elsewhere, name)
        sign_in(player, name)
        assert quiz.view(elsewhere) == before


@pytest.mark.parametrize("looked_it_up", ["ben", "account"])
def test_the_board_that_ended_first_stands(request, clock, quiz, account, ben, looked_it_up):
    quiz.do(account, "join", nickname="Eve")
    first = request.getfixturevalue(looked_it_up)
    first.do(quiz.board(first), "leave")
    clock.jump(seconds=1)
    quiz.play(ben if first is account else account, "clerk")
    sign_in(ben, "eve_e")
    assert quiz.view(ben)["words"][0]["outcome"] == "gave_up"
    assert quiz.do(ben, "next")["hint"] == "Straight down"


def test_of_two_open_boards_the_one_that_is_further_on_stands(quiz, committing, account, ben):
    quiz.do(account, "join", nickname="Eve")
    quiz.play(account, misses=1)
    board = quiz.play(ben, misses=2)["code"]
    with committing():
        sign_in(ben, "eve_e")
    assert open_boards() == [board] == [quiz.board(account)]


def test_one_board_is_left_open_though_an_earlier_word_was_left(quiz, committing, account, ben):
    quiz.board(ben)
    with committing():
        quiz.do(ben, "leave")
    quiz.do(ben, "join", nickname="Ben")
    second = quiz.board(ben)
    quiz.do(account, "join", nickname="Eve")
    quiz.play(account, misses=1)
    with committing():
        sign_in(ben, "eve_e")
    assert open_boards() == [second]


@pytest.mark.parametrize("setter_is_the_guest", [True, False])
def test_a_setter_who_tried_their_quiz_is_in_no_table(
    clock, committing, account, ada, ben, setter_is_the_guest
):
    setter, trial = (ada, account) if setter_is_the_guest else (account, ada)
    quiz = Quiz(setter, trial, ben, words=WORDS)
    quiz.play(trial, "clerk"), quiz.board(trial)
    with committing():
        sign_in(ada, "eve_e")
    view = quiz.view(account)
    assert view["setter"] == {"id": view["you"], "nickname": "Ada"}
    assert (quiz.standings(ben), view["game"], open_boards()) == ([("Cy",)], None, [])
    quiz.do(account, "close")


def test_a_pupil_who_joined_again_on_a_second_device_becomes_one(quiz, committing, host, ben):
    quiz.play(ben, "clerk")
    board, phone = quiz.play(ben, misses=1)["code"], LocalPlayer()
    quiz.do(phone, "join", nickname="Ben again")
    quiz.play(phone, misses=2)
    assert quiz.board(linked_to(ben, phone)) == board
    with committing():
        phone.submit("/devices", {"action": "merge"})
    assert open_boards() == [board]
    quiz.play(phone, "plumb")
    assert quiz.standings(host, "solved", "guesses") == [("Ben", 2, 3), ("Cy", 0, 0)]


def test_a_setters_code_is_no_use_to_a_player_with_words_to_play(quiz, host, ben, cy):
    code = code_of(host)
    assert error_of(use(ben, code)) == "forbidden"
    assert error_of(use(LocalPlayer(), code)) == "not_found"
    quiz.do(ben, "leave")
    for word, _hint in WORDS:
        quiz.play(cy, word)
    for device in (ben, cy):
        assert quiz.id_of(linked_to(host, device)) == quiz.id_of(host)


@pytest.mark.parametrize("is_a_guest", [True, False])
def test_the_next_pupil_at_a_shared_computer_starts_afresh(quiz, host, ben, is_a_guest):
    board, copied = quiz.play(ben, "clerk")["code"], ben.second_tab()
    if is_a_guest:
        guest = models.Member.objects.get(nickname="Ben").player_id
        form = {"action": "forget", "guest": guest}
        assert ben.submit(f"/devices?next={quiz.page}", form).url == quiz.page
    else:
        sign_up(ben, "ben_b")
        ben.submit("/accounts/logout/", {})
    assert [sees(ben, board), sees(copied, board)] == [False, False]
    assert quiz.do(ben, "join", nickname="Dee")["words"][0]["word"] is None
    if is_a_guest:
        ben.submit("/devices", form)  # From a tab that was left open, so it is not about Dee.
    quiz.play(ben, "clerk", misses=1)
    assert quiz.standings(host, "guesses") == [("Ben", 1), ("Dee", 2), ("Cy", 0)]


def test_the_download_has_only_what_its_player_wrote_or_reached(quiz, committing, host, ben, cy):
    first, second = quiz.play(ben, "clerk")["code"], quiz.board(ben)
    quiz.play(cy, misses=1)
    with committing():
        quiz.do(host, "close")
    set_, played = (player.get("/profile/export").json() for player in (host, ben))
    [own] = set_["quizzes"]
    assert (own["title"], own["setter"], own["rounds"]) == ("Week 3", True, [])
    assert [(one["word"], one["hint"]) for one in own["words_set"]] == [
        (word.lower(), hint) for word, hint in WORDS
    ]
    assert played["quizzes"][0]["rounds"] == [
        {"number": 1, "board": first, "hint": "At a desk", "word": "clerk"},
        {"number": 2, "board": second, "hint": "Straight down", "word": None},
    ]
    for hidden in ("plumb", "zorblax", "Made up", '"Cy"', "banjo"):
        assert hidden not in json.dumps(played)
    assert '"Ben"' not in json.dumps(set_)


@pytest.mark.parametrize("how", ["deleted", "purged"])
def test_a_quiz_goes_with_its_setter(clock, settings, quiz, committing, host, ben, how):
    finished, unfinished = quiz.play(ben, "clerk")["code"], quiz.board(ben)
    settings.GUEST_IDLE_DAYS = 1
    clock.jump(days=2)
    ben.me()
    with committing():
        delete_profile(host) if how == "deleted" else tidy()
    assert error_of(ben.get(quiz.api)) == "not_found"
    assert not models.Group.objects.exists()
    assert ben.view(finished)["result"]["score"] == 1
    assert ben.view(unfinished)["status"] == "cancelled"
    assert "plumb" not in json.dumps([ben.view(unfinished), ben.get("/profile/export").json()])


def test_a_deleted_player_goes_from_the_table(quiz, host, ben):
    quiz.play(ben, "clerk"), quiz.board(ben)
    delete_profile(ben)
    assert quiz.standings(host) == [("Cy",)]
    assert not Game.objects.exists()


def test_a_quiz_outlasts_its_club(clock, ada, ben):
    club = Club(ada, ben)
    quiz = Quiz(ada, ben, club=club.code)
    club.do(ada, "delete")
    assert quiz.play(ben, "clerk")["result"]["score"] == 1


def test_tidying_deletes_a_quiz_ninety_days_after_it_closes(clock, monkeypatch, quiz, host, ben):
    finished, unseen = quiz.play(ben, "clerk")["code"], quiz.board(ben)
    Quiz(host)
    clock.jump(days=7 + 90)
    done = tidy()
    assert (done["quizzes deleted"], done["races deleted"], open_boards()) == (0, 0, [])
    assert quiz.standings(host, "solved")[0] == ("Ben", 1)

    clock.jump(seconds=1)
    monkeypatch.setattr(lifecycle, "QUIZZES_DELETED_AT_ONCE", 1)
    for left in (1, 0):
        done = tidy()
        assert (done["quizzes deleted"], done["quizzes left for next time"]) == (1, left)
    assert not models.Group.objects.exists()
    assert ben.view(finished)["result"]["score"] == 1
    assert "plumb" not in json.dumps(ben.view(unseen))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("ending", ["close", "delete"])
def test_a_guess_a_deal_a_sign_in_a_deletion_and_the_end_at_once(
    account, host, ada, ben, cy, ending
):
    quiz = Quiz(host, account, ada, ben, cy, words=WORDS)
    boards = {player: quiz.board(player) for player in (account, ada, ben)}
    tab = ada.second_tab()
    replies = together(
        lambda: account.attempt(boards[account], "guess", word="clerk", number=1),
        lambda: sign_in(tab, "eve_e"),
        lambda: delete_profile(ben),
        lambda: quiz.attempt(cy, "next"),
        lambda: quiz.attempt(host, ending),
    )
    assert max(reply.status_code for reply in replies) < 500
    assert (replies[-1].status_code, open_boards()) == (200, [])


@pytest.mark.django_db(transaction=True)
def test_a_quiz_and_one_of_its_players_are_deleted_at_once(host, ben, monkeypatch):
    quiz = Quiz(host, ben)
    quiz.play(ben, "clerk")
    thread, started = ThreadPoolExecutor(1), []

    def once_the_boards_are_deleted(player):
        monkeypatch.undo()
        started.append(thread.submit(together, lambda: quiz.attempt(host, "delete")))
        waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        with connection.cursor() as cursor:
            while not (cursor.execute(waiting).fetchone() or started[0].done()):
                time.sleep(0.01)

    monkeypatch.setattr(games_lifecycle, "forfeit_online_games", once_the_boards_are_deleted)
    with thread:
        assert delete_profile(ben).status_code == 302
    assert started[0].result()[0].status_code == 200
