"""A quiz that is set for a club."""

import pytest

from tests.support.groups import Quiz
from tests.support.pages import text_of


@pytest.fixture
def quiz(club, ada):
    return Quiz(ada, club=club.code, title="Week 1")


def is_offered(quiz, player):
    return quiz.page in player.get("/").text


def test_it_is_offered_to_members_until_it_closes_and_then_listed(clock, club, quiz, ben, cy, eve):
    assert f"/quiz/new?club={club.code}" in ben.get(club.page).text
    assert "Your club has a new quiz 1 word, 7 days to go · Week 1" in text_of(ben.get("/"))
    assert not is_offered(quiz, eve)
    quiz.do(cy, "join"), quiz.do(cy, "leave")
    assert not is_offered(quiz, cy)
    clock.jump(days=7)
    assert not is_offered(quiz, ben)
    assert quiz.page in ben.get(club.page).text
    [listed] = club.view(ben)["quizzes"]
    assert (listed["code"], listed["title"], listed["closed"]) == (quiz.code, "Week 1", True)


def test_it_is_offered_only_while_its_setter_is_in_the_club(club, quiz, ada, ben):
    club.do(ada, "leave")
    assert not is_offered(quiz, ben)
    assert club.view(ben)["quizzes"] == []


def test_a_member_joins_under_their_club_nickname_with_no_typing(quiz, ada, ben, cy):
    invitation = ben.get(quiz.page)
    assert 'name="nickname"' not in invitation.text
    assert "Play as Ben" in text_of(invitation)
    assert ben.submit(quiz.page, {"action": "join"}).status_code == 302
    quiz.do(cy, "join")
    assert quiz.standings(ada) == [("Ben",), ("Cy",)]


def test_nobody_else_takes_a_members_nickname(quiz, cy, eve):
    assert quiz.refused(eve, "join", nickname="BEN") == "name_taken"
    quiz.do(cy, "join")
    assert quiz.refused(cy, "nickname", nickname="ben") == "name_taken"


def test_a_member_whose_nickname_was_in_the_quiz_first_is_asked_for_another(club, quiz, ben, eve):
    quiz.do(eve, "join", nickname="Eve")
    club.do(ben, "nickname", nickname="Eve")
    refused = ben.submit(quiz.page, {"action": "join"})
    assert 'name="nickname"' in refused.text
    assert ben.submit(quiz.page, {"action": "join", "nickname": "Benny"}).status_code == 302


def test_an_outsider_joins_by_the_link_and_learns_nothing_of_the_club(club, quiz, eve):
    refusal = quiz.attempt(eve, "join")
    assert (refusal.status_code, "`nickname`" in refusal.text) == (400, True)
    seen = eve.get(quiz.page).text + quiz.attempt(eve, "join", nickname="Eve").text
    seen += "".join(eve.get(path).text for path in (quiz.page, "/", "/quizzes", "/api/inbox"))
    assert quiz.standings(eve) == [("Eve",)]
    assert club.code not in seen
    assert "Lovelaces" not in seen


def test_someone_removed_from_the_club_cannot_join(club, quiz, ada, ben):
    member = club.id_of(ben)
    club.do(ada, "remove", member=member)
    assert quiz.refused(ben, "join", nickname="Benny") == "removed"
    assert "You were removed" in ben.get(quiz.page).text
    club.do(ada, "readmit", member=member)
    quiz.do(ben, "join", nickname="Benny")
