"""Words, hints and titles that are reported, and sanctions and blocks in a quiz."""

import pytest

from chat.models import Decision, Report
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.groups import Quiz, Race
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, error_of

WORDS = [("cat", "<b>Ben</b> smells"), ("Zorblax", "Made up")]


@pytest.fixture
def quiz(clock, host, ben, cy):
    return Quiz(host, ben, cy, words=WORDS, title="Week 3")


def test_a_moderator_reads_a_quiz_and_takes_it_away(quiz, committing, moderator, host, ben):
    board = quiz.board(ben)
    for _ in range(2):
        quiz.do(ben, "report", reason="Unkind")
    assert quiz.refused(host, "report") == "bad_request"
    assert Report.objects.get().reported.name == host.me()["name"]
    page = moderator.get(moderator.page())
    for line in ("The title: Week 3", "cat: &lt;b&gt;Ben&lt;/b&gt; smells", "zorblax: Made up"):
        assert line in page.text
    assert "Unkind" in text_of(moderator.get("/admin/chat/report/?kind__exact=words&q=zorblax"))

    with committing():
        moderator.decide("hide")
    assert Decision.objects.get().label == "Take the words away"
    assert error_of(host.get(quiz.api)) == "not_found"
    assert ben.view(board)["status"] == "cancelled"
    for path in ("/profile/export", "/profile", "/api/me", f"/g/{board}"):
        assert "zorblax" not in ben.get(path).text.lower()
    assert ben.get("/profile/export").json()["chat"]["reports_made"][0]["kind"] == "words"


def test_someone_who_has_only_the_invitation_reports_it(quiz, host, eve):
    assert "Report this quiz" in text_of(eve.get(quiz.page))
    assert eve.submit(quiz.page, {"action": "report", "reason": "The title"}).url == "/"
    assert Report.objects.get().summary == "Words that a player set. The title"
    assert quiz.standings(host) == [("Ben",), ("Cy",)]


def test_a_dismissed_report_leaves_the_quiz(quiz, moderator, ben):
    quiz.do(ben, "report")
    moderator.decide("dismiss")
    assert quiz.play(ben, "cat")["result"]["score"] == 1


def test_a_report_outlives_the_quiz_and_its_setter(quiz, moderator, host, ben):
    quiz.do(ben, "report")
    delete_profile(host)
    assert "zorblax" in text_of(moderator.get(moderator.page()))
    assert moderator.decide("hide").status_code == 302


def test_a_races_own_words_are_reported_too(race, committing, moderator, host, ben, cy):
    assert Race(host, cy).refused(cy, "report") == "bad_request"
    pages = [text_of(player.get(f"{race.page}/settings")) for player in (host, ben)]
    assert ["Report its words" in page for page in pages] == [False, True]
    board = race.do(ben, "report")["game"]
    assert Report.objects.get().text == "clerk"
    with committing():
        moderator.decide("warn")
    assert error_of(ben.get(race.api)) == "not_found"
    assert ben.view(board)["status"] == "cancelled"


def test_a_nickname_in_a_quiz_is_reported_and_cleared(quiz, moderator, host, ben, cy):
    quiz.do(cy, "report", member=quiz.id_of(ben))
    moderator.decide("hide")
    quiz.do(host, "clear_name", member=quiz.id_of(cy))
    assert quiz.standings(host) == [("Player 1",), ("Player 2",)]


def test_a_nickname_cannot_give_a_word_away_or_test_for_one(quiz, ben, cy):
    quiz.play(ben, "cat"), quiz.play(ben, "zorblax")
    for spoiler in ("CAT", "It is cát!", "c.a.t", "TryZorblax1"):
        assert quiz.refused(ben, "nickname", nickname=spoiler) == "bad_request"
    quiz.do(ben, "nickname", nickname="Catherine")
    quiz.do(ben, "leave")
    assert quiz.refused(ben, "join", nickname="Zorblax") == "bad_request"
    quiz.board(cy)
    quiz.do(cy, "nickname", nickname="Cat Zorblax")


def test_nor_in_a_race_until_its_round_ends(race, host, ben, cy):
    cy.do(race.board(cy), "leave")  # That board is sealed, so Cy does not know the word.
    race.do(LocalPlayer(), "join", nickname="Dee")
    race.do(cy, "nickname", nickname="Clerk or not")
    race.play(ben, "clerk")
    assert race.refused(ben, "nickname", nickname="Clerk") == "bad_request"
    race.do(host, "end")
    race.do(ben, "nickname", nickname="Clerk")


def test_a_suspended_setters_quizzes_close(quiz, committing, moderator, host, ben):
    board = quiz.board(ben)
    quiz.do(ben, "report", member=quiz.id_of(host))
    with committing():
        moderator.decide("suspend")
    assert quiz.view(host)["closed"]
    assert (ben.view(board)["status"], quiz.refused(ben, "next")) == ("cancelled", "expired")


def test_a_suspended_player_goes_on_only_afterwards(clock, quiz, committing, moderator, host, ben):
    board = quiz.board(ben)
    quiz.do(host, "report", member=quiz.id_of(ben))
    with committing():
        moderator.decide("suspend")
    assert (ben.view(board)["status"], quiz.refused(ben, "next")) == ("cancelled", "suspended")
    guest = ben.client.session["guest"]
    assert ben.submit("/devices", {"action": "forget", "guest": guest}).status_code == 403
    clock.jump(days=1)
    assert quiz.do(ben, "next")["hint"] == "Made up"


def test_a_quiz_closes_if_its_guest_signs_in_to_a_suspended_account(quiz, moderator, host, ben):
    sign_up(ben, "ben_b")
    quiz.do(host, "report", member=quiz.id_of(ben))
    moderator.decide("suspend")
    sign_in(host, "ben_b")
    assert quiz.view(host)["closed"]


def test_a_block_keeps_nobody_out_but_a_removal_does(quiz, host, ben):
    member = quiz.id_of(ben)
    quiz.do(host, "block", member=member)
    assert quiz.play(ben, "cat")["result"]["score"] == 1
    quiz.do(host, "remove", member=member)
    assert quiz.refused(ben, "join", nickname="Ben") == "removed"
