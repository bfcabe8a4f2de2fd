import re
from importlib import import_module
from urllib.parse import quote

import pytest
from django.apps import apps
from django.db import connection

from accounts.names import key_of
from clubs.models import Member
from clubs.names import read_club_name, read_nickname
from games.models import Seat
from games.refusals import Refusal
from tests.support.dailies import win
from tests.support.players import LocalPlayer

# One character, of ten code points.
KISS = "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Jane\n", "Mary Jane"),
        ("\uff21da", "Ada"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("\u202eBen\x00", "Ben"),
        ("\u674e\u660e", "\u674e\u660e"),
        ("\U0001f469\u200d\U0001f3eb", "\U0001f469\u200d\U0001f3eb"),
        ("Mr O'Brien", "Mr O'Brien"),
        ("Scunthorpe 7B", "Scunthorpe 7B"),
        ("x" * 20, "x" * 20),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert read_nickname(typed) == read_club_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    ["", "  ", "...", "\u200b", "\u3164", "x" * 41, " " * 10**6 + "x", "fuck", "F\u00fcck off"],
    ids=lambda typed: ascii(typed[:10]),
)
@pytest.mark.parametrize("read", [read_nickname, read_club_name])
def test_an_empty_long_or_rude_name_is_refused(read, typed):
    with pytest.raises(Refusal):
        read(typed)


@pytest.mark.parametrize("typed", ["x" * 21, "You", "MODERATOR"])
def test_what_only_a_club_may_be_called(typed):
    assert read_club_name(typed) == typed
    with pytest.raises(Refusal):
        read_nickname(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ada", "aDA"), ("Stra\u00dfe", "STRASSE"), ("Ada", "A\u200dda"), ("\u2764", "\u2764\ufe0f")],
)
def test_names_that_look_the_same_have_one_key(one, other):
    assert key_of(read_nickname(one)) == key_of(read_nickname(other))


def test_a_twin_is_turned_away(group, ada, ben, host):
    group.do(ada, "nickname", nickname="O'Neil")
    assert group.refused(host, "join", nickname="O’Neil") == "name_taken"
    assert group.refused(ben, "nickname", nickname="Сy") == "name_taken"


def test_twins_from_an_older_release_keep_their_names(club, ada, ben):
    Member.objects.filter(nickname="Ben").update(nickname="Аda", key="аda")
    club.do(ben, "nickname", nickname="Аda")
    assert sorted(club.nicknames(ada)) == ["Ada", "Cy", "Аda"]


def test_the_longest_names_fit_wherever_they_are_copied(club, moderator, ada, ben):
    club.do(ada, "rename", name=KISS * 40)
    club.do(ben, "nickname", nickname=KISS * 20)
    assert ben.post("/api/me/name", {"name": KISS * 16}).status_code == 200
    game = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    assert ada.view(game)["opponent"]["name"] == f"{KISS * 20} ({KISS * 40})"
    ada.do(game, "report", reason="Rude")
    ada.do(game, "block")
    club.do(ben, "report")
    assert KISS * 40 in moderator.get(moderator.page()).text


def test_a_right_to_left_name_is_isolated_in_every_text_but_its_own_field(club, ada, ben):
    club.do(ada, "rename", name="כיתה ז")
    club.do(ben, "nickname", nickname="דנה")
    game = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    assert ada.view(game)["opponent"]["name"] == "\u2068דנה\u2069 (\u2068כיתה ז\u2069)"
    assert "דנה" in club.nicknames(ada)
    win(ada)
    club.do(ada, "nickname", nickname="نور")
    assert "1st \u2068نور\u2069: " in ada.get(club.page).text

    member = f"/members/{club.id_of(ben)}"
    pages = [ada.get(club.page + path) for path in ("", "/settings", "/weeks", member)]
    for page in [*pages, ada.get("/"), ada.get("/profile"), LocalPlayer().get(club.page)]:
        assert page.status_code == 200
        loose = re.sub('<bdi.*?</bdi>|\u2068.*?\u2069|value=".*?"', "", page.text)
        assert not re.findall(".{0,40}[\u0590-\u06ff]+", loose)


@pytest.mark.parametrize("reported", ["member", "club"])
def test_a_right_to_left_name_is_taken_from_its_challenges(club, moderator, ada, ben, cy, reported):
    club.do(ada, "rename", name="כיתה ז")
    club.do(ada, "nickname", nickname="דנה (א)")
    game = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    club.do(cy, "report", member=club.id_of(ada) if reported == "member" else None)
    moderator.decide("hide")
    assert ben.view(game)["opponent"]["name"] == "Club member"


def test_the_upgrade_isolates_the_names_in_older_challenges(club, ada, ben):
    game = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    Seat.objects.filter(index=1).update(known_as="דנה (The Lovelaces)")
    upgrade = import_module("games.migrations.0008_second_tries_and_longer_names")
    upgrade.isolate_names(apps, connection.schema_editor())
    names = [ada.view(game)[side]["name"] for side in ("you", "opponent")]
    assert names == ["Ada (The Lovelaces)", "\u2068דנה\u2069 (The Lovelaces)"]


def test_a_moderators_search_reads_a_name_as_it_is_typed(club, moderator, ada, ben):
    club.do(ben, "nickname", nickname="Éa O’Neil (7.B)")
    club.do(ada, "report", member=club.id_of(ben))

    def found(typed):
        return moderator.get(f"/admin/chat/report/?q={quote(typed)}").context["cl"].result_count

    assert [found(typed) for typed in ("o'neil", "e\u0301a\u200b", '"O`Neil (7.b"')] == [1, 1, 1]
    assert [found(typed) for typed in ("O.Neil", '"O\'Neil Éa"', "\\", "[")] == [0, 0, 0, 0]
