"""What follows the reader's language in a group, and what must not."""

import pytest

from tests.support.catalogues import said_in
from tests.support.groups import Club, Quiz

GERMAN = {"Accept-Language": "de"}


def test_the_download_is_english_unless_the_page_asks(clock, host, ben):
    quiz = Quiz(host, ben, words=["plumb"])
    assert "results.csv?translated" in host.get(f"{quiz.page}/results", headers=GERMAN).text
    for query, heading in [("", "Nickname"), ("?translated", said_in("de", "Nickname"))]:
        sheet = host.get(f"{quiz.page}/results.csv{query}", headers=GERMAN)
        assert sheet.content.decode("utf-8-sig").startswith(heading)


def test_a_nickname_is_reserved_in_every_language(club, ben):
    assert club.refused(ben, "nickname", nickname=said_in("de", "You")) == "bad_request"


@pytest.mark.parametrize(
    ("words", "leader", "neutral"),
    [("de", "en", said_in("de", "Player %(number)s", number=1)), ("en", "de", "Player 1")],
)
def test_a_neutral_nickname_is_in_the_language_of_the_words(
    clock, ada, ben, words, leader, neutral
):
    club = Club(ada, ben, language=words)
    form = {"action": "clear_name", "member": club.id_of(ben)}
    ada.client.post(club.page, form, headers={"Accept-Language": leader})
    assert neutral in club.nicknames(ben)
