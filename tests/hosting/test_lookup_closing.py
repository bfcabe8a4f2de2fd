"""An admin closes a game, a race, a quiz or a club."""

import pytest
from django.contrib.admin.models import DELETION, LogEntry

from accounts.models import KarmaEntry
from tests.support import dailies
from tests.support.groups import Club, Quiz, Race
from tests.support.staff import Staff, logged, page_of


@pytest.fixture
def root(db):
    return Staff()


def test_a_game_ends_with_no_result_and_only_once(root, match):
    assert "Nobody wins or loses" in root.reads(f"{page_of(match.code)}close/")
    assert match.first.view(match.code)["status"] == "playing"
    root.closes(match.code)
    view = match.first.view(match.code)
    assert (view["status"], view["result"]["winner"]) == ("cancelled", None)
    root.closes(match.code)
    assert match.first.view(match.code)["version"] == view["version"]
    assert not KarmaEntry.objects.exists()
    assert logged() == ["Closed the game."]


def test_a_daily_and_a_board_are_left_to_their_player(root, ada, ben):
    for code in (dailies.begin(ben)["code"], Quiz(ada, ben).board(ben)):
        root.closes(code)
        assert ben.view(code)["status"] == "playing"
    assert logged() == []


def test_a_race_is_scored_as_it_stands_and_takes_no_more(root, ada, ben, eve):
    race = Race(ada, ben, eve, word="clerk")
    race.do(ada, "start")
    race.play(ben, "clerk")
    root.closes(race.code), root.closes(race.code)
    view = race.view(ada)
    assert (view["closed"], view["status"]) == (True, "finished")
    assert race.standings(ada, "place")[0] == ("Ben", 1)
    assert eve.view(race.board(eve))["result"]
    assert race.refused(ada, "next") == "expired"
    assert logged() == ["Closed the race."]


@pytest.mark.django_db(transaction=True)  # Its boards are called off after the commit.
def test_a_quiz_keeps_its_results(root, ada, ben, eve):
    quiz = Quiz(ada, ben, eve)
    quiz.play(ben, "clerk")
    board = quiz.board(eve)
    root.closes(quiz.code), root.closes(quiz.code)
    assert quiz.view(ada)["closed"]
    assert quiz.standings(ada, "solved")[0] == ("Ben", 1)
    assert eve.view(board)["status"] == "cancelled"
    assert logged() == ["Closed the quiz."]


def test_a_club_is_deleted_only_with_a_tick(root, ada, ben):
    club = Club(ada, ben)
    quiz, page = Quiz(ada, club=club.code), f"{page_of(club.code)}close/"
    assert "deleted for good" in root.submit(page, {}).text
    assert club.nicknames(ada) == ["Ada", "Ben"]
    for _ in range(2):
        assert root.submit(page, {"sure": "on"}).status_code == 302
    assert ada.get(club.api).status_code == 404
    assert not quiz.view(ada)["closed"]
    assert LogEntry.objects.get(action_flag=DELETION).object_repr == club.code


def test_looking_and_closing_each_need_a_permission(match, ada, moderator):
    viewer = Staff("view_game", "view_club", "view_race", "view_quiz")
    for code in (match.code, Club(ada).code, Race(ada).code, Quiz(ada).code):
        assert moderator.get(f"{page_of(code)}change/").status_code == 403
        assert "close/" not in viewer.reads(f"{page_of(code)}change/")
        assert viewer.closes(code, sure="on").status_code == 403
    closer = Staff("change_game", name="Closer")
    assert closer.submit(f"{page_of(match.code)}change/", {}).status_code == 403
    assert closer.closes(match.code).status_code == 302
