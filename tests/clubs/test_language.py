"""A club has one language."""

import re

import pytest

from accounts.models import Player
from tests.support.dailies import choose_language, win, win_in
from tests.support.groups import Club

pytestmark = pytest.mark.usefixtures("clock")


def test_only_its_own_dailies_are_listed_score_and_unlock_boards(clock, ada, ben):
    club = Club(ada, ben, language="es")
    assert [place["code"] for place in win_in("es", ada)["clubs"]] == [club.code]
    assert win(ben)["clubs"] == []
    assert club.today(ben, "counts", "guesses") == [("Ada", None)]
    assert "would give the word away" in ben.get(f"{club.page}/counts").text
    assert [row["nickname"] for row in club.view(ben)["week"]["standings"]] == ["Ada"]
    word = win_in("es", ben)["you"]["guesses"][0]["word"]
    assert club.today(ben, "counts", "guesses")[0][1][0]["word"] == word
    assert word.upper() in ben.get(f"{club.page}/counts").text
    clock.jump(days=9)
    final = ben.get(f"{club.api}?date=2027-03-01").json()["week"]
    assert (final["final"], [row["games"] for row in final["standings"]]) == (True, [1, 1])


@pytest.mark.parametrize(("language", "name"), [("en", "English"), ("ru", "Russian")])
def test_it_names_its_language_and_leads_any_member_there(ada, ben, cy, language, name):
    choose_language(ben, "fr")
    club = Club(ada, ben, language=language)
    assert f"daily games in {name}" in cy.get(club.page).text
    assert f"{name} words" in ben.get(club.page).text
    for path in ("", "?date=2027-02-28", "/colours"):
        links = re.findall(r'href="(/(?:daily|colours)[^"]*)', ben.get(club.page + path).text)
        assert {ben.get(link).context["series"].language for link in links} == {language}
    assert club.do(ben, "challenge", member=club.id_of(ada))["language"] == language
    assert f'lang="{language}" selected' in ben.get(f"/race/new?club={club.code}").text
    assert ben.get("/profile/export").json()["clubs"][0]["language"] == language


def test_the_form_offers_the_makers_language_and_the_api_english(ada):
    choose_language(ada, "de")
    assert 'lang="de" selected' in ada.get("/club/new").text
    form = {"name": "", "nickname": "Ada", "language": "pt"}
    assert 'lang="pt" selected' in ada.submit("/club/new", form).text
    made = Club.at(ada.submit("/club/new", form | {"name": "Os Silva"}).url.rpartition("/")[2])
    assert (made.view(ada)["language"], Club(ada).view(ada)["language"]) == ("pt", "en")


def test_an_unknown_language_is_named_and_makes_no_guest(ada):
    refused = ada.post("/api/clubs", {"name": "Us", "nickname": "Ada", "language": "xx"})
    assert (refused.status_code, "`language`" in refused.text) == (400, True)
    assert not Player.objects.exists()


def test_it_plays_the_dailies_and_so_takes_no_other_length(ada):
    reply = ada.post("/api/clubs", {"name": "Family", "nickname": "Ada", "length": 4})
    assert (reply.status_code, "`length`" in reply.json()["error"]["message"]) == (400, True)
