"""What holds for clubs and races alike."""

import pytest

from accounts.models import Player
from clubs import membership
from clubs.models import Member
from games import codes
from tests.support.groups import Club, Race
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, error_of
from tests.support.together import together

MARKUP = "<i>'&\"{{7}}"


def pages_of(group, member_id):
    own = ["/weeks", "/counts", "/colours"] if group.kind == "club" else ["/screen"]
    return [group.page + path for path in ["", "/settings", f"/members/{member_id}", *own]]


def test_an_outsider_sees_only_the_invitation_and_opening_it_joins_nobody(group, ada, ben, eve):
    players = Player.objects.count()
    for page in pages_of(group, group.id_of(ben)):
        text = text_of(eve.get(page))
        assert f"Join the {group.kind}" in text
        assert ("The Lovelaces" in text) == (group.kind == "club")
        assert "Ada" not in text
        assert "Ben" not in text
    assert error_of(eve.get(group.api)) == "not_a_member"
    assert group.refused(eve, "leave") == "not_a_member"
    assert eve.submit(group.page, {"action": "leave"}).status_code == 403
    assert (group.nicknames(ada), Player.objects.count()) == (["Ada", "Ben", "Cy"], players)


def test_the_form_joins_once_and_keeps_what_was_refused(group, eve):
    refused = eve.submit(group.page, {"action": "join", "nickname": " bEN"})
    assert refused.status_code == 409
    assert 'value=" bEN"' in refused.text
    assert "already has that nickname" in refused.text
    address = group.page + ("#joined" if group.kind == "race" else "")
    for nickname in ("Eve", "Eve again"):
        assert eve.submit(group.page, {"action": "join", "nickname": nickname}).url == address
    assert group.nicknames(eve) == ["Ada", "Ben", "Cy", "Eve"]


def test_a_code_opens_it_however_it_is_typed(group, eve):
    code = group.code
    for typed in (f" {code[:4]}-{code[4:]} ".lower(), f"Join us! https://a.example{group.page}."):
        assert eve.get("/join", data={"code": typed}).url == group.page
    assert eve.get("/join", data={"code": code[0] + "2222222"}).status_code == 404
    assert code[0] not in codes.ALPHABET, "so no room can have it"


def test_names_stay_text_on_every_page(clock, ada, ben):
    club, race = Club(ada, name=MARKUP), Race(ada)
    assert "&lt;i&gt;" in ben.get(club.page).text
    for group in (club, race):
        joined = group.do(ben, "join", nickname=MARKUP)
        assert MARKUP in group.nicknames(ada)
        for page in ["/", *pages_of(group, joined["you"])]:
            response = ada.get(page)
            assert response.status_code == 200
            assert "<i>" not in response.text


def test_a_nickname_can_change_but_not_to_another_members(group, ben):
    assert group.refused(ben, "nickname", nickname="ADA") == "name_taken"
    group.do(ben, "nickname", nickname="BEN")
    assert group.nicknames(ben) == ["Ada", "BEN", "Cy"]


def test_someone_removed_stays_out_until_let_back_in(group, ada, ben, cy):
    member = group.id_of(ben)
    for action in ("remove", "hand_over", "readmit"):
        assert group.refused(cy, action, member=member) == "forbidden"
    group.do(ada, "remove", member=member)
    assert group.nicknames(ada) == ["Ada", "Cy"]
    assert error_of(ben.get(group.api)) == "not_a_member"
    assert "You were removed" in text_of(ben.get(group.page))
    assert group.refused(ben, "join", nickname="Not Ben") == "removed"
    assert cy.get(f"{group.page}/members/{member}").status_code == 404

    group.do(ada, "readmit", member=member)
    assert group.do(ben, "join", nickname="Benjamin")["you"] == member


def test_it_is_handed_over_and_outlives_a_leader_who_leaves(group, ada, ben, cy):
    def leader():
        view = group.view(ben)
        return view.get("owner", view.get("host"))

    assert group.do(ada, "hand_over", member=group.id_of(cy))
    assert leader() == group.id_of(cy)
    group.do(ada, "leave")
    assert cy.submit(group.page, {"action": "leave"}).url == "/"
    assert (leader(), group.nicknames(ben)) == (group.id_of(ben), ["Ben"])


def test_a_member_of_another_group_cannot_be_named(group, ada, eve):
    stranger = Club(eve).id_of(eve)
    for action in ("remove", "hand_over", "report", "block"):
        assert group.refused(ada, action, member=stranger) == "not_found"
    for number in (stranger, 10**30):
        assert ada.get(f"{group.page}/members/{number}").status_code == 404


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("clubs", {}),
        ("clubs", {"name": " "}),
        ("clubs", {"name": ["a"]}),
        ("races", {"nickname": "x" * 21}),
        ("races", {"seconds": 9}),
        ("races", {"seconds": 3601}),
        ("races", {"rules": "chess"}),
        ("races", {"word": "clerq"}),
        ("races", {"word": ""}),
    ],
)
def test_bad_input_is_refused_and_makes_no_guest(ada, kind, fields):
    assert error_of(ada.post(f"/api/{kind}", {"nickname": "Ada"} | fields)) == "bad_request"
    assert not Player.objects.exists()


def test_a_club_holds_200_and_a_race_60_beside_a_host_who_watches(ada, ben, eve):
    for group, most in ((Club(ada), 200), (Race(ada, word="clerk"), 61)):
        own = Member.objects.get(pk=group.id_of(ada))
        Member.objects.bulk_create(
            Member(group=own.group, player=player, nickname=f"P{n}", key=f"p{n}")
            for n, player in enumerate(
                Player.objects.bulk_create(Player() for _ in range(most - 2))
            )
        )
        assert len(group.do(ben, "join", nickname="Ben")["members"]) == most
        assert group.refused(eve, "join", nickname="Eve") == "full"
        group.do(ben, "leave")
        assert len(group.do(eve, "join", nickname="Eve")["members"]) == most


def test_limits_hold_one_player_and_not_their_school(settings, ada, ben, monkeypatch):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"clubs": "2/hour", "address_joins": "2/hour"}
    first, second = Club(ada), Club(ada)
    assert error_of(ada.post("/api/clubs", {"name": "Third", "nickname": "A"})) == "rate_limited"
    Club(ben)
    monkeypatch.setattr(membership, "MOST_CLUBS", 2)
    first.do(ben, "join", nickname="Ben")
    assert second.refused(ben, "join", nickname="Ben") == "not_available"
    assert second.refused(LocalPlayer(), "join", nickname="Cy") == "rate_limited"
    second.do(LocalPlayer("10.0.0.2"), "join", nickname="Cy")


def test_guessing_codes_stops_working_but_members_still_get_in(settings, group, ada, eve):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"address_wrong_codes": "2/hour"}
    wrong = f"/api/{group.kind}s/{group.code[0]}2222222"
    assert [error_of(eve.get(wrong)) for _ in range(3)] == [*["not_found"] * 2, "rate_limited"]
    assert eve.get(group.page).status_code == 429
    assert ada.get(group.page).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_two_who_want_one_nickname_at_once(ada, ben, eve):
    club = Club(ada)
    replies = together(
        lambda: club.attempt(ben, "join", nickname="Sam"),
        lambda: club.attempt(eve, "join", nickname="SAM"),
    )
    assert sorted(reply.status_code for reply in replies) == [200, 409]
