"""Two players who read different languages."""

import pytest

from chat.models import CopiedLine, Decision, Report
from games.models import Game
from tests.support.tagged import reads, tagged  # noqa: F401


@pytest.fixture
def code(tagged, match, ada, ben):  # noqa: F811
    reads(ada, "fr"), reads(ben, "de")
    return match.code


def test_each_reads_a_phrase_in_their_own_and_moderators_in_english(code, ada, ben):
    Game.objects.update(strangers=True)
    listed = ada.get(f"/api/games/{code}/messages").json()["phrases"]
    ada.say(code, listed[0])
    ada.say(code, "Good game")
    assert ada.hears(code) == ["[fr] Good luck!", "[fr] Good game"]
    assert ben.hears(code) == ["[de] Good luck!", "[de] Good game"]
    lines = ben.get(f"/api/games/{code}/reportable").json()["lines"]
    assert [line["text"] for line in lines] == ["[de] Good game", "[de] Good luck!"]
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
    assert notice["text"] == "[fr] A moderator has warned you. [fr] Reason: Be kind"
