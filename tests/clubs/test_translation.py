"""What follows the reader's language in a group, and what must not."""

import re
from html import unescape

import pytest

from tests.support.catalogues import said_in
from tests.support.groups import Club, Quiz

GERMAN = {"Accept-Language": "de"}


def test_the_download_is_english_with_commas_unless_the_page_asks(clock, host, ben):
    quiz = Quiz(host, ben, words=["plumb"])

    def downloads(headers):
        page = host.get(f"{quiz.page}/results", headers=headers).text
        links = ["results.csv", *re.findall(r'href="(results\.csv.*?)"', page)]
        sheets = [host.get(f"{quiz.page}/{unescape(link)}", headers=headers) for link in links]
        return [re.match(r"\w+[,;]", sheet.content.decode("utf-8-sig"))[0] for sheet in sheets]

    german = said_in("de", "Nickname")
    assert downloads(GERMAN) == ["Nickname,", f"{german};", f"{german},"]
    assert downloads({"Accept-Language": "en"}) == ["Nickname,", "Nickname,", "Nickname;"]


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
