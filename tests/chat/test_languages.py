"""Two players who read different languages."""

import pytest

from chat.models import CopiedLine, Decision, Report
from games.models import Game
from tests.support.catalogues import reads, said_in


@pytest.fixture
def code(match, ada, ben):
    reads(ada, "fr"), reads(ben, "de")
    return match.code


def test_each_reads_a_phrase_in_their_own_and_moderators_in_english(code, ada, ben):
    Game.objects.update(strangers=True)
    listed = ada.get(f"/api/games/{code}/messages").json()["phrases"]
    ada.say(code, listed[0])
    ada.say(code, "Good game")
    assert ada.hears(code) == [said_in("fr", "Good luck!"), said_in("fr", "Good game")]
    assert ben.hears(code) == [said_in("de", "Good luck!"), said_in("de", "Good game")]
    lines = ben.get(f"/api/games/{code}/reportable").json()["lines"]
    assert [line["text"] for line in lines] == [
        said_in("de", "Good game"),
        said_in("de", "Good luck!"),
    ]
    ben.do(code, "report", reason="Too polite")
    assert [line.text for line in CopiedLine.objects.all()] == ["Good luck!", "Good game"]


def test_free_text_is_left_alone(code, ada, ben):
    ada.say(code, "Sign in")
    assert ben.hears(code) == ["Sign in"]


def test_a_sanction_is_told_in_the_language_of_whoever_bears_it(code, ada, ben):
    ben.do(code, "report", reason="Rude")
    report = Report.objects.get()
    report.decisions.create(action=Decision.Action.WARN, player=report.reported, why="Be kind")
    (notice,) = ada.get(f"/api/games/{code}/messages").json()["sanctions"]
    warned = said_in("fr", "A moderator has warned you.")
    assert notice["text"] == f"{warned} {said_in('fr', 'Reason: %(reason)s', reason='Be kind')}"


def test_each_is_sent_a_phrase_in_their_own_over_a_socket(remote_match):
    code, french, german = remote_match.code, remote_match.first, remote_match.second
    reads(french, "fr"), reads(german, "de")
    with french.socket(code) as hers, german.socket(code) as his:
        hers.ask("chat", text=said_in("fr", "Good luck!"))
        for socket, language in (hers, "fr"), (his, "de"):
            while not any(
                "Good luck" in text or said_in(language, "Good luck!") in text
                for text in socket.heard
            ):
                socket.next()
            assert "Good luck" not in "".join(socket.heard)
