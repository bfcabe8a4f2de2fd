"""What follows the reader's language in a group, and what must not."""

import pytest
from django.utils.translation import trans_real

from tests.support.groups import Club, Quiz

GERMAN = {"Accept-Language": "de"}


@pytest.fixture(autouse=True)
def _german(settings, monkeypatch):
    """A few messages of the test's own, so that rewording the catalogue breaks nothing here."""
    settings.LANGUAGES = [("en", "en"), ("de", "de")]
    messages = {"Nickname": "Spitzname", "You": "Du", "Player %(number)s": "Spieler %(number)s"}
    monkeypatch.setattr(
        trans_real.translation("de"), "gettext", lambda text: messages.get(text, text)
    )


def test_the_download_is_english_unless_the_page_asks(clock, host, ben):
    quiz = Quiz(host, ben, words=["plumb"])
    assert "results.csv?translated" in host.get(f"{quiz.page}/results", headers=GERMAN).text
    for query, heading in [("", "Nickname"), ("?translated", "Spitzname")]:
        sheet = host.get(f"{quiz.page}/results.csv{query}", headers=GERMAN)
        assert sheet.content.decode("utf-8-sig").startswith(heading)


def test_a_nickname_is_reserved_in_every_language(club, ben):
    assert club.refused(ben, "nickname", nickname="Du") == "bad_request"


@pytest.mark.parametrize(
    ("words", "leader", "neutral"), [("de", "en", "Spieler 1"), ("en", "de", "Player 1")]
)
def test_a_neutral_nickname_is_in_the_language_of_the_words(
    clock, ada, ben, words, leader, neutral
):
    club = Club(ada, ben, language=words)
    form = {"action": "clear_name", "member": club.id_of(ben)}
    ada.client.post(club.page, form, headers={"Accept-Language": leader})
    assert neutral in club.nicknames(ben)
