"""Names that are reported, and players who are sanctioned."""

import pytest

from chat.models import Decision, Report
from clubs.models import Member
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.groups import Club, Race
from tests.support.pages import text_of
from tests.support.players import error_of


def test_a_reported_nickname_is_taken_away_until_that_is_undone(group, moderator, ada, ben):
    for _ in range(2):
        group.do(ada, "report", member=group.id_of(ben), reason="<b>Mocks</b> a pupil")
    assert Report.objects.count() == 1
    page = moderator.get(moderator.page())
    assert "The name “Ben”" in text_of(page)
    assert "&lt;b&gt;Mocks" in page.text
    assert "Ben" in text_of(moderator.get("/admin/chat/report/"))

    assert moderator.decide("hide").status_code == 302
    assert sorted(group.nicknames(ada)) == ["Ada", "Cy", "Player 1"]
    assert group.refused(ben, "nickname", nickname="BEN") == "bad_request"
    moderator.undo(Decision.objects.get())
    group.do(ben, "nickname", nickname="Ben")


def test_a_dismissed_report_changes_nothing(club, moderator, ada, ben):
    club.do(ada, "report", member=club.id_of(ben))
    moderator.decide("dismiss")
    assert club.nicknames(ada) == ["Ada", "Ben", "Cy"]


def test_a_clubs_name_is_taken_away_from_its_challenges_too(club, moderator, ada, ben):
    game = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    assert ben.submit(f"{club.page}/settings", {"action": "report", "reason": ""}).url == club.page
    moderator.decide("warn")
    assert club.view(ben)["name"] == "Our club"
    assert ben.view(game)["opponent"]["name"] == "Club member"
    assert club.refused(ada, "rename", name="the lovelaces") == "bad_request"


def test_a_mute_stops_renaming(club, moderator, ada, ben):
    club.do(ada, "report", member=club.id_of(ben))
    moderator.decide("mute")
    assert club.refused(ben, "nickname", nickname="Hello all") == "muted"
    club.do(ben, "leave")
    assert club.refused(ben, "join", nickname="Hello all") == "muted"
    club.do(ben, "join", nickname="Player 1")


def test_a_leader_replaces_a_nickname_and_can_act_on_someone_who_has_left(group, ada, ben, cy):
    member = group.id_of(ben)
    assert group.refused(cy, "clear_name", member=member) == "forbidden"
    group.do(ada, "clear_name", member=member)
    assert "Player 1" in group.nicknames(ben)
    group.do(ben, "nickname", nickname="Cy smells")
    group.do(ben, "leave")
    assert "Cy smells Left" in text_of(ada.get(f"{group.page}/settings"))
    assert "Cy smells" not in text_of(cy.get(f"{group.page}/settings"))
    for action in ("report", "remove"):
        group.do(ada, action, member=member)
    assert Report.objects.get().name == "Cy smells"
    assert group.refused(ben, "join", nickname="Ben") == "removed"


def test_a_clubs_name_is_laid_to_whoever_chose_it(club, moderator, ada, ben, cy):
    founder = ada.me()["name"]
    club.do(ada, "leave")
    club.do(cy, "report")
    assert Report.objects.get().reported.name == founder
    delete_profile(ada)
    club.do(ben, "report")
    moderator.decide("hide")
    assert club.view(cy)["name"] == "Our club"


@pytest.mark.parametrize("action", ["report", "block"])
def test_naming_someone_who_is_deleted_at_that_moment(club, ada, ben, monkeypatch, action):
    fellow = Member.fellow

    def found_and_then_deleted(*arguments):
        other = fellow(*arguments)
        delete_profile(ben)
        return other

    monkeypatch.setattr(Member, "fellow", found_and_then_deleted)
    assert club.refused(ada, action, member=club.id_of(ben)) == "not_available"


def test_a_suspended_host_loses_their_board_and_the_race_goes_on(committing, moderator, ada, ben):
    race = Race(ada, ben)
    board = race.do(ada, "start")["game"]
    race.do(ben, "report", member=race.id_of(ada))
    with committing():
        moderator.decide("suspend")
    assert ada.view(board)["status"] == "cancelled"
    assert race.refused(ada, "end") == "not_a_member"
    assert race.refused(ada, "join", nickname="Adele") == "suspended"
    told = text_of(ada.get(race.page))
    assert ("Reason: Rude." in told, "Your nickname" in told) == (True, False)
    assert race.do(ben, "end")["status"] == "finished"


def test_signing_in_to_a_suspended_account_leaves_the_race(
    club, race, committing, moderator, host, ada, ben, cy
):
    sign_up(ada, "ada")
    club.do(cy, "report", member=club.id_of(ada))
    moderator.decide("suspend")
    board = race.board(ben)
    with committing():
        sign_in(ben, "ada")
    assert ben.view(board)["status"] == "cancelled"
    assert race.standings(host) == [("Cy",)]


def test_someone_suspended_founds_and_joins_nothing(club, moderator, ada, ben, eve):
    club.do(ada, "report", member=club.id_of(ben))
    moderator.decide("suspend")
    assert error_of(ben.post("/api/races", {"nickname": "B"})) == "suspended"
    assert Club(eve).refused(ben, "join", nickname="B") == "suspended"


def test_a_block_leaves_both_in_the_round(race, host, ben, cy):
    race.do(ben, "block", member=race.id_of(cy))
    race.play(cy, "clerk")
    race.play(ben, "clerk", misses=1)
    assert race.standings(ben, "place") == race.standings(cy, "place") == [("Cy", 1), ("Ben", 2)]
