"""Signing in, the data download, and deleting a profile."""

import pytest

from clubs.models import Entry, Member
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.dailies import win
from tests.support.groups import Race
from tests.support.players import LocalPlayer


@pytest.fixture
def account(eve):
    sign_up(eve, "eve_e")
    return eve


def test_a_membership_follows_a_guest_into_an_account(group, account, ada):
    before = group.view(ada)
    sign_in(ada, "eve_e")
    assert group.view(account) == before


def test_results_follow_too(club, account, ben):
    win(ben, misses=1)
    sign_in(ben, "eve_e")
    assert club.today(account, "counts", "score") == [("Ben", 2)]


def test_two_places_in_one_group_become_one_that_still_leads(group, account, ada, ben):
    own = group.do(account, "join", nickname="Eve")["you"]
    sign_in(ada, "eve_e")
    assert sorted(group.nicknames(ben)) == ["Ben", "Cy", "Eve"]
    assert Member.objects.get(leads=True).pk == own


def test_signing_in_mid_race_keeps_the_board_that_is_further_on(race, committing, account, ben):
    spare = race.do(account, "join", nickname="Eve")["game"]
    board = race.play(ben, misses=2)["code"]
    with committing():
        sign_in(ben, "eve_e")
    assert race.board(account) == board
    assert account.view(spare)["status"] == "cancelled"
    race.play(account, "clerk")
    assert race.standings(ben, "guesses", "place") == [("Eve", 3, 1), ("Cy", 0, None)]


def test_signing_in_loses_no_win(race, committing, account, host, ben):
    race.do(account, "join", nickname="Eve")
    race.play(account, "clerk", misses=1)
    race.play(ben, misses=3)
    race.do(host, "end")
    with committing():
        sign_in(ben, "eve_e")
    assert race.standings(host, "guesses", "place", "points")[0] == ("Eve", 2, 1, 3)


def test_signing_in_keeps_a_live_board_over_one_that_was_left(race, committing, account, ben):
    board = race.do(account, "join", nickname="Eve")["game"]
    race.play(ben, misses=1)
    with committing():
        race.do(ben, "leave")
    with committing():
        sign_in(ben, "eve_e")
    assert ben.guess(board, "clerk")["result"]["score"] == 1


def test_whoever_set_the_word_gets_no_board_by_signing_in(race, committing, account, host):
    race.do(account, "join", nickname="Eve")
    with committing():
        sign_in(host, "eve_e")
    assert race.board(host) is None
    assert race.standings(host) == [("Ben",), ("Cy",)]


def test_the_download_has_clubs_and_races(club, race, host, ben):
    board = race.play(ben, "clerk")["code"]
    race.do(host, "end")
    data = ben.get("/profile/export").json()
    [in_club], [in_race] = data["clubs"], data["races"]
    assert (in_club["name"], in_club["nickname"], in_club["owner"]) == (
        "The Lovelaces",
        "Ben",
        False,
    )
    assert in_race["rounds"] == [{"number": 1, "board": board, "place": 1, "points": 2}]


def test_a_deleted_owner_goes_and_the_club_stays(club, ada, ben):
    win(ada)
    delete_profile(ada)
    view = club.view(ben)
    assert (club.nicknames(ben), view["owner"]) == (["Ben", "Cy"], view["you"])
    assert view["today"]["counts"] == view["week"]["standings"] == []
    assert Member.objects.count() == 2


def test_a_race_goes_on_without_a_deleted_host_or_racer(clock, ada, ben, cy):
    race = Race(ada, ben, cy)
    race.do(ada, "start")
    race.play(ada, misses=1)
    delete_profile(ada)
    assert Entry.objects.count() == 2
    assert race.standings(ben) == [("Ben",), ("Cy",)]
    assert race.do(ben, "end")["status"] == "finished"


def test_a_removal_catches_up_with_a_guest_who_signs_in(clock, group, account, ada):
    group.do(ada, "remove", member=group.do(account, "join", nickname="Eve")["you"])
    clock.jump(seconds=1)
    guest = LocalPlayer()
    group.do(guest, "join", nickname="Not Eve")
    sign_in(guest, "eve_e")
    assert group.nicknames(ada) == ["Ada", "Ben", "Cy"]
    assert group.refused(guest, "join", nickname="Eve") == "removed"


@pytest.mark.parametrize("removed", ["account", "ben"])
def test_the_removal_of_a_duplicate_does_not(request, clock, club, account, ada, ben, removed):
    club.do(account, "join", nickname="Eve")
    clock.jump(seconds=1)
    club.do(ada, "remove", member=club.id_of(request.getfixturevalue(removed)))
    sign_in(ben, "eve_e")
    assert len(club.nicknames(ben)) == 3


def test_a_removed_player_who_now_owns_the_club_keeps_it(clock, club, account, ada):
    club.do(ada, "remove", member=club.do(account, "join", nickname="Eve")["you"])
    clock.jump(seconds=1)
    guest = LocalPlayer()
    heir = club.do(guest, "join", nickname="Evie")["you"]
    club.do(ada, "hand_over", member=heir)
    sign_in(guest, "eve_e")
    assert club.view(account)["owner"] == heir
