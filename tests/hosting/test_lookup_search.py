"""An admin finds a player by any name, and a game or a group by its code, title or players."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.models import Game, Seat
from tests.support.accounts import sign_up
from tests.support.groups import Club, Quiz, Race
from tests.support.invitations import come_in, invite, player_behind
from tests.support.staff import Staff, page_of

PLAYERS = "accounts/player"


@pytest.fixture
def root(db):
    return Staff()


def test_a_nickname_is_found_whatever_its_case_or_accents(root, ada, ben):
    club, name = Club(ada, ben), ben.me()["name"]
    for nickname, searches in {
        "Zoë": ["zoe", "ZOË", "Zoe\u0308", " zoé "],
        "Rene": ["RENÉ"],
        "Алёна": ["АЛЕНА", "алёна"],
        "Søren Weiß": ["weiss soren", "WEIẞ"],
        "O\u2019Neil (2)": ["o'neil", "(2)", '"o`neil"'],
    }.items():
        Player.objects.get(guest_name=name).memberships.update(nickname=nickname)
        for typed in searches:
            assert root.finds(PLAYERS, typed) == [name], typed
            assert root.finds("clubs/club", typed) == [club.code], typed
    for typed in [
        ".*",
        "[",
        "\\",
        "%",
        "\u200b",
        "\u0301",
        '"',
        "ΐßǰ",
        "ss" * 900,
        "a " * 900 + "$",
    ]:
        assert root.get(f"/admin/{PLAYERS}/", data={"q": typed}).status_code == 200
        assert root.get("/admin/accounts/adminlog/", data={"q": typed}).status_code == 200
    assert "Show all" in root.get(f"/admin/{PLAYERS}/", data={"q": "neil"}).text
    assert "Show all" not in root.get(f"/admin/{PLAYERS}/").text
    assert root.finds(PLAYERS, ".*") == root.finds(PLAYERS, "\u200b") == []


def test_three_pupils_of_one_name_are_told_apart(root, ada, ben, eve):
    groups = [Club(ada, name="Class 4B"), Race(ben), Quiz(eve, title="Rivers")]
    for group, pupil in zip(groups, [ada, ben, eve], strict=True):
        group.do(pupil, "nickname", nickname="Sámi")
    page = root.reads(f"/admin/{PLAYERS}/?q=sami")
    for label in ("club Class 4B", f"race {groups[1].code}", "quiz Rivers"):
        assert label in page
    assert page_of(groups[0].code) in root.reads(f"{page_of(ada)}change/")
    # A code lets anyone in.
    assert groups[1].code not in Staff("view_player", name="Aide").reads(f"/admin/{PLAYERS}/")


def test_an_email_address_cannot_be_spelled_out_by_searching(ada):
    sign_up(ada, "Countess", email="byron@example.com")
    club, aide = Club(ada), Staff("view_club")
    assert aide.finds("clubs/club", " Byron@Example.com") == [club.code]
    assert aide.finds("clubs/club", "byr") == aide.finds("clubs/club", "n@e") == []


def test_a_nickname_that_only_a_challenge_remembers_is_found(root, ada, ben):
    club = Club(ada, ben)
    club.do(ben, "nickname", nickname="Quincy")
    club.do(ada, "challenge", member=club.id_of(ben))
    club.do(ben, "nickname", nickname="Other")
    assert root.finds(PLAYERS, "quincy") == [ben.me()["name"]]
    assert root.finds(PLAYERS, "lovelaces") == []


def test_a_code_is_found_as_it_is_typed_or_pasted(root, match, ada, ben):
    club, race, quiz = Club(ada), Race(ada), Quiz(ada, ben, title="Rivières")
    pages = {"games/game": f"/g/{match.code}"}
    pages |= {f"clubs/{group.kind}": group.page for group in (club, race, quiz)}
    for table, page in pages.items():
        code = page[-8:]
        for typed in (f" {code[:4]} {code[4:]} ".lower(), f"Look: https://words.example{page}?a=1"):
            assert root.finds(table, typed) == [code]
    assert root.finds("clubs/race", "") == [race.code]
    assert root.finds("clubs/quiz", "RIVIERES") == [quiz.code]
    board = quiz.board(ben)
    assert root.finds("games/game", "rivieres") == root.finds("games/game", quiz.code) == [board]
    assert root.finds("games/game", ben.me()["name"]) == [board, match.code]
    club.do(ada, "new_link")
    assert len(root.finds("clubs/club", club.code)) == 1


def test_a_list_costs_the_same_however_long_and_its_end_can_be_reached(root, match, ada):
    Club(ada), Race(ada), Quiz(ada)
    tables = ["games/game", PLAYERS, "clubs/club", "clubs/race", "clubs/quiz"]

    def queries():
        with CaptureQueriesContext(connection) as made:
            for table in tables:
                root.reads(f"/admin/{table}/")
        return [query["sql"] for query in made]

    queries()
    few = queries()
    Club(ada), Race(ada), Quiz(ada)
    fields = Game.objects.values("mode", "rules", "edition_id", "seed", "starter", "status").get()
    games = Game.objects.bulk_create(Game(code=f"{n:08}", **fields) for n in range(300))
    players = Player.objects.bulk_create(Player() for _ in games)
    Seat.objects.bulk_create(
        Seat(game=game, index=0, player=player) for game, player in zip(games, players, strict=True)
    )
    many = queries()
    assert len(many) == len(few)
    assert all("LIMIT" in sql for sql in many if "COUNT(*)" in sql)
    assert match.code in root.reads("/admin/games/game/?p=7")


def test_guests_and_accounts_are_listed_apart(root, ada):
    ada.create()
    for kind, names in {"guests": [ada.me()["name"]], "accounts": ["Root"]}.items():
        root.create()
        rows = root.get(f"/admin/accounts/player/?kind={kind}").context["cl"].result_list
        assert [row.name for row in rows] == names


def test_a_pupils_page_is_true_of_a_school_and_leads_to_shutting_them_out(root, settings):
    settings.BY_INVITATION, settings.STRANGERS = True, False
    link = invite(label="Class 4B")
    pupil, _classmate = player_behind(come_in(link)), come_in(link)
    address = f"/admin/accounts/player/{pupil.pk}/change/"
    row = f"/admin/invitations/entrant/?id={pupil.pk}"
    assert f'<a href="{row}">In</a> (came by Class 4B)' in root.reads(address)
    assert [one.pk for one in root.get(row).context["cl"].result_list] == [pupil.pk]
    page = Staff("view_player", name="Tess").reads(address)
    assert "Class 4B" not in page
    assert "Friends, and anyone in my clubs" in page
