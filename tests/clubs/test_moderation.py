"""Names that are reported, and players who are sanctioned."""

from chat.models import Decision, Report
from tests.support.groups import Club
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


def test_someone_suspended_founds_and_joins_nothing(club, moderator, ada, ben, eve):
    club.do(ada, "report", member=club.id_of(ben))
    moderator.decide("suspend")
    assert error_of(ben.post("/api/races", {"nickname": "B"})) == "suspended"
    assert Club(eve).refused(ben, "join", nickname="B") == "suspended"
