"""Running a club, and meeting its members."""

import re

import pytest

from accounts.models import Player
from clubs import models
from tests.support.accounts import sign_up
from tests.support.groups import Club, Race
from tests.support.pages import text_of
from tests.support.players import Match, error_of


def challengeable(club, player):
    return [row["nickname"] for row in club.view(player)["members"] if row["can_challenge"]]


def test_only_the_owner_renames_relinks_or_deletes(club, ada, ben):
    for action in ("rename", "new_link", "delete"):
        assert club.refused(ben, action, name="Mine") == "forbidden"
    assert club.do(ada, "rename", name=" Year  7 ")["name"] == "Year 7"
    assert "Year 7" in text_of(ben.get("/"))
    assert ada.submit(f"{club.page}/settings", {"action": "delete"}).url == "/"
    assert error_of(ben.get(club.api)) == "not_found"


def test_a_replaced_link_leads_members_in_and_nobody_else(club, ada, ben, eve):
    new = club.do(ada, "new_link")["code"]
    assert club.view(ben)["code"] == new != club.code
    assert eve.get(club.page).status_code == 404
    assert club.refused(eve, "join", nickname="Eve") == "not_found"
    club.code = new
    assert len(club.do(eve, "join", nickname="Eve")["members"]) == 4


def test_the_last_to_leave_takes_the_club_with_them(club, ada, ben, cy):
    for player in (ada, ben, cy):
        assert models.Club.objects.exists()
        club.do(player, "leave")
    assert not models.Group.objects.exists()


def test_one_tap_challenges_a_member_by_nickname_and_a_second_repeats_nothing(club, ada, ben):
    form = {"action": "challenge", "member": club.id_of(ben)}
    page = ada.submit(club.page, form).url
    assert ada.submit(club.page, form).url == page
    view = ben.view(page.removeprefix("/g/"))
    assert (view["days"], view["opponent"]["name"]) == (3, "Ada (The Lovelaces)")
    home = text_of(ben.get("/"))
    assert "Ada (The Lovelaces)" in home
    assert ada.me()["name"] not in home


def test_a_challenge_never_shows_the_account_behind_a_nickname(club, ada, ben):
    sign_up(ben, "real_benjamin")
    code = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    ada.lock(code, "plumb"), ben.lock(code, "clerk")
    first, word = (ada, "clerk") if ada.view(code)["your_turn"] else (ben, "plumb")
    first.guess(code, word)
    again = ada.create(opponent_from=code, days=3)
    assert again["opponent"]["name"] == "Ben (The Lovelaces)"
    assert "choose the game" not in text_of(ada.get("/u/real_benjamin"))
    shown = ada.get("/").text
    ada.do(code, "block", on=True)
    for path in ("/profile", "/profile/export", f"/g/{code}", f"/g/{code}/review"):
        shown += ada.get(path).text
    assert "Ben (The Lovelaces)" in shown
    assert "real_benjamin" not in shown


def test_a_block_hides_the_two_from_each_others_challenges(club, ada, ben, cy):
    club.do(ben, "block", member=club.id_of(ada))
    assert [challengeable(club, one) for one in (ada, ben, cy)] == [["Cy"], ["Cy"], ["Ada", "Ben"]]
    for one, other in ((ada, ben), (ben, ada)):
        assert club.refused(one, "challenge", member=club.id_of(other)) == "blocked"
    assert "Ada is blocked" in text_of(ben.get("/profile"))


@pytest.mark.parametrize("setting", ["accounts", "played", "nobody"])
def test_only_a_challenge_that_is_welcome_is_offered(club, ada, ben, cy, setting):
    Match(ben, cy).finish()
    Player.objects.filter(memberships=club.id_of(ben)).update(challengers=setting)
    assert challengeable(club, ada) == ["Cy"]
    assert ("Ben" in challengeable(club, cy)) == (setting != "nobody")


def test_someone_removed_cannot_be_challenged(club, ada, ben):
    member = club.id_of(ben)
    club.do(ada, "remove", member=member)
    assert club.refused(ada, "challenge", member=member) == "not_available"


def test_a_race_for_the_club_is_offered_to_its_members_for_an_hour(club, clock, ben, cy, eve):
    assert error_of(eve.post("/api/races", {"nickname": "E", "club": club.code})) == "not_a_member"
    form = {"nickname": "Ben", "rules": "colours", "seconds": "300", "word": " ", "watch": "true"}
    race = Race.at(ben.submit(f"/race/new?club={club.code}", form).url.removeprefix("/race/"))
    assert race.view(ben)["watcher"] == race.id_of(ben)
    assert club.view(cy)["races"] == [race.code]
    assert race.page in cy.get(club.page).text
    assert "Race on" in cy.get("/").text
    assert 'value="Cy"' in cy.get(race.page).text

    race.do(eve, "join", nickname="Eve")
    assert club.code not in eve.get(race.page).text
    assert club.code in ben.get(race.page).text
    clock.jump(minutes=61)
    assert club.view(cy)["races"] == []


def test_a_removed_member_takes_their_race_and_challenges_with_them(club, committing, ada, ben, cy):
    race = Race(ben, club=club.code)
    office = Club(cy, ben, name="Office")
    playing = club.do(ben, "challenge", member=club.id_of(ada))["code"]
    ada.lock(playing, "clerk"), ben.lock(playing, "plumb")
    sent = club.do(ben, "challenge", member=club.id_of(ada))["code"]
    elsewhere = office.do(ben, "challenge", member=office.id_of(cy))["code"]
    club.do(ada, "rename", name="The Byrons")
    office.do(cy, "rename", name="Head office")
    received = club.do(cy, "challenge", member=club.id_of(ben))["code"]
    assert club.view(cy)["races"] == [race.code]
    offering = text_of(ada.get("/"))

    with committing():
        club.do(ada, "remove", member=club.id_of(ben))
    assert club.view(cy)["races"] == []
    assert "Race on" in offering
    assert "Race on" not in text_of(ada.get("/"))
    assert [game["code"] for game in ada.get("/api/inbox").json()["games"]] == [playing]
    statuses = [ben.view(code)["status"] for code in (sent, received, elsewhere)]
    assert statuses == ["cancelled", "cancelled", "choosing"]


def test_a_links_preview_says_what_it_leads_to(group, eve):
    page = eve.get(group.page).text
    pitch = {"club": "a winner each week", "race": "the fewest guesses wins"}[group.kind]
    for tag in ('name="description"', 'property="og:description"'):
        assert re.search(f'{tag} content="[^"]*{pitch}', page)
    picture = {"club": "colours", "race": "counts"}[group.kind]
    assert re.search(rf'og:image" content="[^"]*/{picture}\.png"', page)
