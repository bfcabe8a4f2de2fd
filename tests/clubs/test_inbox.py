"""Quizzes and races on the home page and in the inbox."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from alerts.models import Alert
from clubs import quiz_views
from lists.models import WordList
from tests.support.accounts import sign_in, sign_up
from tests.support.groups import Club, Quiz, Race
from tests.support.pages import text_of
from tests.support.players import LocalPlayer
from tests.support.push import Device

WORDS = [("zebra", "It has stripes"), "otter"]
NEARBY = ("/", "/how-to-play", "/profile")


def listed(player, *fields):
    quizzes = player.get("/api/inbox").json().get("quizzes", [])
    return [tuple(quiz[name] for name in fields) for quiz in quizzes]


def is_offered_strangers(player):
    pages = [player.get(path) for path in NEARBY]
    assert {page.status_code for page in pages} == {200}
    signs = ("Quick match", "Challenge by name", "Leaderboard", "Chat is on")
    [answer] = {any(sign in page.text for page in pages) for sign in signs}
    return answer


def test_the_setter_has_one_entry_for_those_who_have_finished(clock, host, ben, cy, settings):
    settings.PUSH_HOSTS = ["push.example"]
    quiz = Quiz(host, ben, cy, words=WORDS, title="Animals")
    for player in (host, ben):
        Device("https://push.example").subscribe(player)
    alerts = Alert.objects.count()
    clock.jump(minutes=1)
    for player in (ben, cy):
        quiz.play(player, "zebra")
    assert listed(host) == []
    quiz.play(ben, "otter")
    cy.do(quiz.board(cy), "leave")
    assert listed(host, "code", "new_results") == [(quiz.code, 2)]
    page, reply = host.get("/"), host.get("/api/inbox")
    assert "2 new results Animals" in text_of(page)
    assert not any(secret in page.text + reply.text for secret in ("zebra", "otter", "stripes"))
    assert (reply.json()["games"], reply.json()["count"]) == ([], 0)
    assert Alert.objects.count() == alerts

    quiz.do(host, "remove", member=quiz.id_of(cy))
    assert listed(host, "new_results") == [(1,)]
    clock.jump(minutes=1)
    host.get(quiz.page)
    assert listed(host) == []


def test_a_board_that_the_closing_called_off_is_no_result(clock, host, ben, committing):
    quiz = Quiz(host, ben)
    quiz.board(ben)
    clock.jump(minutes=1)
    with committing():
        quiz.do(host, "close")
    assert listed(host) == listed(ben) == []


def test_an_unfinished_quiz_leads_the_home_page_in_place_of_the_offers(clock, host, ben):
    Quiz(host, ben, days=30, title="Later")
    quiz = Quiz(host, ben, words=WORDS, days=7)
    quiz.play(ben, "zebra")
    clock.jump(days=2, hours=1)
    page = ben.get("/", headers={"Accept-Language": "fr", "Page-Language": "en"})
    assert "Back to your quiz 1 word left, 4 days to go · A quiz from Ada" in text_of(page)
    assert page.text.count(quiz.page) == 1
    assert not any(offer in page.text for offer in ("lesson-offer", "language-offer"))
    ben.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    for path in ("/how-to-play", "/profile", "/alerts", "/words"):
        assert f'<a href="{quiz.page}">Back to your quiz' in ben.get(path).text

    quiz.play(ben, "otter")
    assert listed(ben, "title") == [("Later",)]
    clock.jump(days=28)
    page = ben.get("/")
    assert "Back to your quiz" not in page.text
    assert quiz.page in page.text


def test_a_race_that_is_going_on_comes_before_a_quiz(clock, host, ben):
    quiz, race = Quiz(host, ben), Race(host, ben)
    page = ben.get("/")
    assert page.text.index(race.page) < page.text.index("Play the computer")
    assert page.text.index(quiz.page) > page.text.index("Play the computer")
    assert "Back to your race" in ben.get("/how-to-play").text
    clock.jump(hours=2)
    page = ben.get("/")
    assert "Back to your race" not in page.text
    assert "Back to your quiz" in page.text
    assert race.page in page.text


def test_the_home_page_shows_a_few_and_another_page_has_them_all(clock, ada, ben, monkeypatch):
    def queries(player):
        with CaptureQueriesContext(connection) as made:
            player.get("/")
        return len(made)

    quizzes = [Quiz(ada, ben, title="<b>Week</b>")]
    few = queries(ada), queries(ben)
    for _ in range(6):
        clock.jump(minutes=1)
        quizzes.append(Quiz(ada, ben))
    assert (queries(ada), queries(ben)) == few
    home = ada.get("/").text
    assert [quiz.page in home for quiz in quizzes] == [False] * 2 + [True] * 5
    assert 'href="/quizzes"' in home

    monkeypatch.setattr(quiz_views, "QUIZZES_A_PAGE", 4)
    for player in (ada, ben):
        pages = "".join(player.get(f"/quizzes?page={number}").text for number in (1, 2))
        assert [pages.count(quiz.page) for quiz in quizzes] == [1] * 7
        assert "&lt;b&gt;Week" in pages
    assert "will be here" in LocalPlayer().get("/quizzes").text


def test_the_home_page_leads_to_a_players_own_lists(ada):
    ada.create("solo")
    assert "Your word lists" not in ada.get("/").text
    WordList.objects.create(owner=Player.objects.get())
    assert "Your word lists" in ada.get("/").text


@pytest.mark.parametrize("kind", [Quiz, Race])
def test_someone_who_came_by_the_link_is_offered_no_strangers_while_it_is_open(
    kind, clock, host, ben, cy
):
    cy.create("computer")
    clock.jump(minutes=1)
    group = kind(host, ben, cy)
    assert "Leaderboard" not in LocalPlayer().get(group.page).text
    clock.jump(minutes=1)
    ben.create("computer")
    assert [is_offered_strangers(player) for player in (host, ben, cy)] == [True, False, True]
    clock.jump(days=8)
    assert is_offered_strangers(ben)


def test_a_clubs_member_came_by_the_link_only_to_the_clubs_own_quiz(clock, club, ada, ben, cy):
    clock.jump(minutes=1)
    for player in (ben, cy):
        player.post("/api/daily", {})
    clock.jump(minutes=1)
    Quiz(ada, ben, club=club.code), Quiz(ada, cy)
    assert [is_offered_strangers(player) for player in (ben, cy)] == [False, True]


def test_someone_who_has_met_a_stranger_since_loses_nothing(clock, host, ben, cy):
    Quiz(host, ben)
    clock.jump(minutes=1)
    for player in (ben, cy):
        player.post("/api/seek", {})
    assert is_offered_strangers(ben)


def test_signing_in_keeps_the_way_back(clock, host, ben, cy):
    sign_up(cy, "cyril")
    quiz = Quiz(host, ben)
    sign_in(ben, "cyril")
    assert listed(cy, "code") == [(quiz.code,)]
    assert not is_offered_strangers(ben)


def test_a_club_member_with_no_quiz_costs_one_more_query(ada, ben):
    Club(ada)
    counts = []
    for player in (ben, ada):
        player.create("solo")
        with CaptureQueriesContext(connection) as made:
            player.get("/")
        counts.append(len(made))
    assert counts[1] == counts[0] + 1
