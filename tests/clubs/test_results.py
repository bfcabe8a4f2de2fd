"""The table of results, its download, and the boards by word and by player."""

import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from clubs.models import Entry
from clubs.models import Quiz as StoredQuiz
from games.models import Game
from tests.support.accounts import sign_in, sign_up
from tests.support.groups import Club, Quiz, Race
from tests.support.players import LocalPlayer
from tests.support.results import fill

WORDS = [("clerk", "Works at a desk"), ("Zorblax", "A made-up name"), "plumb"]
LEADERS_PAGES = ["results", "results.csv", "players/1"]


@pytest.fixture
def quiz(clock, host, ben, cy):
    """Ben has found two words and is on the third. Cy gave up the first."""
    quiz = Quiz(host, ben, cy, words=WORDS)
    quiz.play(ben, "clerk", misses=2)
    quiz.play(ben, "zorblax")
    quiz.play(ben, "crane")
    quiz.play(cy, "crane")
    cy.do(quiz.board(cy), "leave")
    return quiz


def page(player, group, path):
    response = player.get(f"{group.page}/{path}")
    assert response.status_code == 200, response.content
    return response


def text(player, group, path):
    return " ".join(strip_tags(page(player, group, path).text).split())


def sheet(player, group):
    return list(
        csv.reader(io.StringIO(page(player, group, "results.csv").content.decode("utf-8-sig")))
    )


def table(player, group, query=""):
    body = page(player, group, f"results{query}").text.partition("<tbody>")[2]
    rows = re.findall("<tr>(.*?)</tr>", body)
    return [[strip_tags(cell) for cell in re.findall("<t[dh].*?</t[dh]>", row)] for row in rows]


def boards(player, group, path):
    found = re.findall(r"<h2>(.*?)</h2>\s*<p>(.*?)</p>", page(player, group, path).text)
    return [(strip_tags(heading), outcome) for heading, outcome in found]


def assert_refused(player, group, path, status=403):
    response = player.get(f"{group.page}/{path}")
    assert response.status_code == status
    assert not re.search("clerk|zorblax|plumb|made-up", response.text, re.IGNORECASE)


def test_an_accent_does_not_send_a_name_to_the_end(clock, host):
    quiz, in_order = Quiz(host), ["Álvaro", "Ben", "Élodie", "Zoe", "Ёлка", "Яна"]
    for nickname in reversed(in_order):
        quiz.do(LocalPlayer(), "join", nickname=nickname)
    assert [row[0] for row in table(host, quiz, "?by=name")] == in_order
    listed = host.get(f"{quiz.page}/settings").context["members"]
    assert [member.nickname for member in listed if not member.leads] == in_order


def test_the_setter_sees_players_by_words(quiz, host, eve):
    quiz.do(eve, "join", nickname="Al")
    assert table(host, quiz) == [
        ["Ben", "1", "2", "3", "1", "…", "5"],
        ["Cy", "", "0", "\N{MULTIPLICATION SIGN}", "–", "–", "1"],
        ["Al", "", "0", "–", "–", "–", "0"],
    ]
    assert [row[0] for row in table(host, quiz, "?by=name")] == ["Al", "Ben", "Cy"]
    assert "Joined: 3. Finished: 0." in text(host, quiz, "results")
    assert sheet(host, quiz) == [
        [
            *("Nickname", "Place", "Words found", "Guesses", "Word 1: clerk (Works at a desk)"),
            *("Word 2: zorblax (A made-up name)", "Word 3: plumb"),
        ],
        ["Ben", "1", "2", "5", "3", "1", "Still playing"],
        ["Cy", "", "0", "1", "Not found", "", ""],
        ["Al", "", "0", "0", "", "", ""],
    ]


def test_boards_are_shown_by_word_and_by_player(quiz, host, ben, cy):
    assert boards(cy, quiz, "words/1") == [("Ben", "Found in 3 guesses"), ("Cy (you)", "Gave up")]
    assert boards(host, quiz, f"players/{quiz.id_of(ben)}") == [
        ("1. clerk", "Found in 3 guesses"),
        ("2. zorblax", "Found in 1 guess"),
        ("3. plumb", "Still playing"),
    ]
    assert "CRANE: 0 in common" in page(host, quiz, "words/3").text


def test_a_player_sees_only_the_words_that_they_finished(quiz, ben, cy, eve):
    for path in ["words/2", "words/3", *LEADERS_PAGES]:
        assert_refused(cy, quiz, path)
    assert_refused(ben, quiz, "words/3")
    for number in (0, 4, 10**30):
        assert_refused(ben, quiz, f"words/{number}", 404)
    for path in ["words", "words/1", *LEADERS_PAGES]:
        assert_refused(eve, quiz, path)
    for path in ("words", "words/1"):
        seen = page(cy, quiz, path).text.lower()
        assert "clerk" in seen
        assert not re.search("zorblax|plumb|made-up|next word", seen)
        assert quiz.view(ben)["words"][0]["game"].lower() not in seen


@pytest.mark.parametrize("closed_by", ["time", "setter"])
def test_a_board_that_was_open_at_the_close_is_not_finished(
    quiz, host, ben, clock, committing, closed_by
):
    if closed_by == "time":
        clock.jump(days=31)
        assert Game.objects.filter(end_reason="").exists()
    else:
        with committing():
            quiz.do(host, "close")
    assert sheet(host, quiz)[1][-1] == "Not finished"
    assert boards(host, quiz, "words/3") == [("Ben", "Not finished")]
    assert_refused(ben, quiz, "words/3")


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_someone_who_has_gone_is_in_no_table(quiz, host, ben, cy, how):
    gone = quiz.id_of(ben)
    if how == "leave":
        quiz.do(ben, "leave")
    else:
        quiz.do(host, "remove", member=gone)
    assert [row[0] for row in table(host, quiz)] == ["Cy"]
    assert len(sheet(host, quiz)) == 2
    assert boards(cy, quiz, "words/1") == [("Cy (you)", "Gave up")]
    assert "Found by 0 of 1." in text(cy, quiz, "words/1")
    assert_refused(host, quiz, f"players/{gone}", 404)
    assert_refused(ben, quiz, "words/1")


def test_coming_back_restores_a_row(quiz, host, ben, committing):
    with committing():
        quiz.do(ben, "leave")
    quiz.do(ben, "join", nickname="Ben")
    assert sheet(host, quiz)[1][-3:] == ["3", "1", "Not finished"]


def test_a_board_that_gave_way_in_a_merge_is_not_counted(quiz, host, ben, cy):
    sign_up(ben, "ben_b")
    sign_in(cy, "ben_b")
    assert Entry.objects.filter(member=None).count() == 1
    assert [row[0] for row in table(host, quiz)] == ["Ben"]
    assert [name for name, _ in boards(host, quiz, "words/1")] == ["Ben"]
    assert " of 1" in text(host, quiz, "words/1")


def test_another_groups_player_is_not_found(quiz, host, eve):
    assert_refused(host, quiz, f"players/{Quiz(eve).id_of(eve)}", 404)
    assert_refused(host, quiz, f"players/{10**30}", 404)


def test_only_the_setters_look_marks_the_results_as_seen(quiz, host, ben, clock):
    made = StoredQuiz.objects.get().seen_at
    clock.jump(hours=1)
    assert_refused(ben, quiz, "results")
    page(ben, quiz, "words/1")
    assert StoredQuiz.objects.get().seen_at == made
    page(host, quiz, "results")
    assert StoredQuiz.objects.get().seen_at > made


def hardest(player, group):
    return [column.round.word for column in page(player, group, "results").context["hardest"]]


def test_the_hardest_word_is_found_by_fewest_and_then_in_most_guesses(clock, host, ben, cy, eve):
    quiz = Quiz(host, ben, cy, eve, words=["clerk", "plumb", "sword", "night"])
    assert "Hardest" not in text(host, quiz, "results")
    for player in (ben, cy, eve):
        quiz.play(player, "clerk")
        quiz.play(player, "plumb", misses=2)
        if player is cy:
            cy.do(quiz.board(cy), "leave")
        else:
            quiz.play(player, "sword")
        assert ("rough guide" in text(host, quiz, "results")) == (player is not eve)
    ben.do(quiz.board(ben), "leave")
    assert hardest(host, quiz) == ["sword", "plumb", "clerk"]
    shown = text(host, quiz, "results")
    assert "sword Found by 2 of 3, in 1 guess on average" in shown
    assert "1 other word has too few results to tell." in shown


def test_a_clubs_quiz_says_who_has_not_started(clock, host, ben, cy, eve):
    club = Club(host, ben, cy, eve)
    quiz = Quiz(host, ben, cy, club=club.code)
    quiz.board(ben)
    assert "2 from The Lovelaces: CyDee" in text(host, quiz, "results")
    quiz.do(host, "remove", member=quiz.id_of(cy))
    assert "1 from The Lovelaces: Dee" in text(host, quiz, "results")
    club.do(host, "leave")
    assert not re.search("Lovelaces|Dee", text(host, quiz, "results"))


def test_a_race_shows_only_the_rounds_that_have_ended(race, host, ben, cy, eve):
    assert "when the first round ends" in text(host, race, "results")
    race.play(ben, "clerk", misses=1)
    for player in (host, ben, cy):
        assert_refused(player, race, "words/1")
    race.do(host, "end")
    race.do(host, "next", word="plumb")
    race.play(ben, "plumb")
    race.do(eve, "join", nickname="Dee")

    assert boards(eve, race, "words/1") == [("Ben", "Found in 2 guesses"), ("Cy", "Not found")]
    for path in ["results", "results.csv", "words", "words/1", f"players/{race.id_of(ben)}"]:
        assert "plumb" not in page(host, race, path).text.lower()
    for path in ["words/2", "words/3", *LEADERS_PAGES]:
        assert_refused(ben, race, path)
    assert_refused(host, race, "words/2")
    assert sheet(host, race) == [
        ["Nickname", "Place", "Points", "Words found", "Guesses", "Round 1: clerk"],
        ["Ben", "1", "2", "1", "2", "2"],
        ["Cy", "2", "0", "0", "0", "Not found"],
        ["Dee", "2", "0", "0", "0", ""],
    ]


def test_a_host_has_a_row_once_they_have_raced(race, host, clock):
    race.do(host, "end")
    assert [row[0] for row in table(host, race)] == ["Ben", "Cy"]
    race.do(host, "next", watch=False)
    clock.run(seconds=65)
    assert table(host, race)[0] == ["Ada", "1", "0", "0", "–", "\N{MULTIPLICATION SIGN}", "0"]


def test_the_download_is_a_safely_named_file_that_is_not_cached(clock, host, ben):
    words = [("актёр", "=1+1;=2+2")]
    quiz = Quiz(host, words=words, language="ru", title='../Урок "3"; x=y')
    quiz.do(ben, "join", nickname="=Zoë")
    response = page(host, quiz, "results.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    assert response["Content-Disposition"] == (
        "attachment; filename*=utf-8''%D1%83%D1%80%D0%BE%D0%BA-3-xy-2027-03-01-results.csv"
    )
    assert "no-store" in response["Cache-Control"]
    heading, row = sheet(host, quiz)
    assert (heading[-1], row[0]) == ("Word 1: актёр (=1+1;'=2+2)", "'=Zoë")
    assert "Nickname;Place;" in page(host, quiz, "results.csv?separator=semicolon").text
    refused = host.get(f"{quiz.page}/results.csv?separator=x")
    assert (refused.status_code, "separator" in refused.text) == (400, True)


def test_names_and_hints_stay_text_on_the_pages(clock, host, ben):
    quiz = Quiz(host, words=[("clerk", "<i>desk")], title="<i>Week")
    member = quiz.do(ben, "join", nickname="<i>Ben")["you"]
    quiz.play(ben, "clerk")
    for path in ("results", "words/1", f"players/{member}"):
        shown = page(host, quiz, path).text
        assert "&lt;i&gt;Ben" in shown
        assert "<i>" not in shown


def test_a_cell_leads_to_the_page_that_has_its_board(clock, host):
    race = Race(host, word="clerk")
    fill(race.code, players=2, words=35)
    links = re.findall(r'href="(players/[^"#]+)#(word-\d+)"', page(host, race, "results").text)
    assert len(links) == 70
    for path, anchor in (links[29], links[30], links[-1]):
        assert f'id="{anchor}"' in page(host, race, path).text


def test_200_players_by_30_words_take_as_many_queries_as_3_by_3(db, clock):
    def queries(players, words):
        setter, pupil = LocalPlayer(), LocalPlayer()
        quiz = Quiz(setter, pupil, club=Club(setter).code)
        fill(quiz.code, players=players, words=words, guesses=1)
        paths = ["results", "results.csv", "words", "words/1", f"players/{quiz.id_of(pupil)}"]
        asked = [(setter, f"{quiz.page}/{path}") for path in paths]
        counts, replies = [], []
        for player, path in [*asked, (pupil, f"{quiz.page}/words/1"), (pupil, quiz.api)]:
            with CaptureQueriesContext(connection) as made:
                replies.append(player.get(path))
            counts.append((replies[-1].status_code, len(made)))
        assert replies[0].text.count("#word-") == players * words
        assert len(replies[1].text.splitlines()) == players + 1
        assert replies[3].context["page"].paginator.count == players
        assert len(replies[3].context["boards"]) == min(players, 30)
        return counts

    few = queries(3, 3)
    assert {status for status, _ in few} == {200}
    assert queries(200, 30) == few
