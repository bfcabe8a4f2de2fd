"""Making and withdrawing links, and shutting players out."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.lifecycle import merge
from accounts.models import User
from invitations.admissions import let_in, shut_out
from invitations.models import Invitation
from tests.support.accounts import PASSWORD, edit_in_admin, sign_in, sign_up
from tests.support.devices import code_of, linked_to, use
from tests.support.invitations import come_in, invite, is_in, player_behind, uses_of
from tests.support.players import error_of

LINKS, PLAYERS = "/admin/invitations/invitation/", "/admin/invitations/entrant/"


def act(client, listing, action, *rows):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
    return client.post(listing, chosen, follow=True).text


def logged():
    return [(one.content_type.model, one.change_message) for one in LogEntry.objects.order_by("pk")]


def listed(client, query):
    return [player.name for player in client.get(PLAYERS + query).context["cl"].result_list]


def test_a_link_is_made_listed_withdrawn_and_restored(closed, admin_client, eve):
    admin_client.post(f"{LINKS}add/", {"label": "<b>4B</b>", "most_uses": 30})
    link = Invitation.objects.get()
    ada = come_in(link)
    page = admin_client.get(LINKS).text
    assert f'value="http://testserver{link.path}"' in page
    assert "1 of 30" in page
    assert "&lt;b&gt;4B" in page
    theirs = f"?admission__invitation__id__exact={link.pk}"
    assert theirs in page
    assert listed(admin_client, theirs) == [ada.me()["name"]]
    assert admin_client.get(link.path).url == "/"
    assert uses_of(link) == 1

    act(admin_client, LINKS, "withdraw", link)
    assert eve.submit(link.path, {}).status_code == 410
    assert is_in(ada)
    act(admin_client, LINKS, "restore", link)
    admin_client.post(f"{LINKS}{link.pk}/change/", {"label": "4B", "most_uses": 2})
    assert is_in(come_in(link, eve))
    assert Invitation.objects.get().ending == "used_up"
    assert logged()[1:3] == [
        ("invitation", "Withdrew it."),
        ("invitation", "Undid its withdrawal."),
    ]


def test_one_player_is_shut_out_on_every_device_and_let_back_in(link, admin_client):
    ada, ben = come_in(link), come_in(link)
    phone, name = linked_to(ada), ada.me()["name"]
    assert "link still works" in act(admin_client, PLAYERS, "shut_out", player_behind(ada))
    assert [is_in(one) for one in (ada, phone, ben)] == [False, False, True]
    assert listed(admin_client, "?standing=shut_out") == [name]
    act(admin_client, PLAYERS, "let_in", player_behind(ada))
    assert is_in(ada)
    assert is_in(phone)
    assert logged() == [("player", "Shut out."), ("player", "Let in.")]


def test_everyone_who_came_by_a_link_is_shut_out_but_staff(link, admin_client, eve):
    ada, ben, teacher, other = come_in(link), come_in(link), come_in(link), come_in(invite())
    sign_up(ben, "ben")
    sign_up(teacher, "teacher")
    User.objects.filter(username="teacher").update(is_staff=True)
    assert "Shut out 2 players" in act(admin_client, LINKS, "shut_out_everyone", link)
    assert [is_in(one) for one in (ada, ben, teacher, other)] == [False, False, True, True]
    assert eve.submit(link.path, {}).status_code == 410
    assert [model for model, _ in logged()] == ["invitation", "player", "player"]


def test_an_admin_lets_in_a_player_from_before(ada, admin_client, settings):
    sign_up(ada, "ada")
    ada.get("/")
    assert "open to everyone" in admin_client.get(PLAYERS).text
    settings.BY_INVITATION = True
    assert listed(admin_client, "?standing=outside&q=ADA") == ["ada"]
    act(admin_client, PLAYERS, "let_in", player_behind(ada))
    assert is_in(ada)
    assert (
        admin_client.get(f"{PLAYERS}{player_behind(ada).pk}/change/", follow=True).status_code
        == 200
    )


@pytest.mark.parametrize("is_closed_yet", [True, False])
def test_an_account_that_an_admin_adds_is_in(settings, admin_client, ada, is_closed_yet):
    settings.BY_INVITATION = is_closed_yet
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post("/admin/accounts/user/add/", form)
    settings.BY_INVITATION = True
    sign_in(ada, "ada")
    assert is_in(ada)

    shut_out(player_behind(ada))
    assert edit_in_admin(admin_client, User.objects.get(username="ada")).status_code == 302
    assert not is_in(ada)


@pytest.mark.parametrize("held", [[], ["view_invitation", "view_entrant"], ["change_invitation"]])
def test_shutting_out_needs_its_permission(link, held):
    ada, staff, client = come_in(link), User.objects.create(username="sam", is_staff=True), Client()
    staff.user_permissions.set(Permission.objects.filter(codename__in=held))
    client.force_login(staff)
    act(client, PLAYERS, "shut_out", player_behind(ada))
    act(client, LINKS, "shut_out_everyone", link)
    assert is_in(ada)
    assert (link.token in client.get(LINKS).text) == bool(held)


def test_no_link_code_or_sign_in_gets_a_shut_out_guest_back(link, eve):
    sign_up(come_in(link), "ben")
    ada = come_in(link)
    code = code_of(ada)
    shut_out(player_behind(ada))
    for attempt in (
        ada.submit(link.path, {}),
        ada.submit(invite().path, {}),
        sign_in(ada, "ben"),
        use(ada, code_of(come_in(link))),
        use(eve, code),
    ):
        assert attempt.status_code == 403
    assert not is_in(ada)


@pytest.mark.parametrize("who", ["guest", "account"])
def test_a_merge_is_shut_out_if_either_was(link, who):
    browsers = {"guest": come_in(link), "account": come_in(link)}
    sign_up(browsers["account"], "ada")
    shut_out(player_behind(browsers[who]))
    merge(player_behind(browsers["guest"]).pk, player_behind(browsers["account"]))
    assert not is_in(browsers["account"])


@pytest.mark.parametrize("way_out", ["/start-afresh", "/accounts/logout/"])
def test_a_shared_computer_is_freed_but_not_for_the_same_link(link, way_out):
    computer = come_in(link)
    if "logout" in way_out:
        sign_up(computer, "ada")
    pupil = player_behind(computer)
    shut_out(pupil)
    computer.submit(way_out, {})
    assert "Come in" not in computer.get("/").text
    assert computer.submit(link.path, {}).status_code == 403
    assert computer.submit("/invite", {}).status_code == 403
    assert is_in(come_in(invite(), computer.second_tab()))
    let_in(pupil)
    assert is_in(come_in(link, computer))


def test_nobody_begins_a_game_with_someone_outside(link):
    ada, ben = come_in(link), come_in(link)
    code = ada.create()["code"]
    ada.post("/api/seek", {"days": 3})
    shut_out(player_behind(ada))
    assert error_of(ben.attempt(code, "lock", word="plumb")) == "blocked"
    assert ben.post("/api/seek", {"days": 3}).json()["status"] == "waiting"


@pytest.mark.parametrize(("typed", "kept"), [("", "23:59:59"), ("00:00", "00:00:00")])
def test_a_link_with_only_a_date_lasts_all_that_day(closed, admin_client, typed, kept):
    admin_client.post(f"{LINKS}add/", {"expires_at_0": "2040-07-20", "expires_at_1": typed})
    assert Invitation.objects.get().expires_at.isoformat() == f"2040-07-20T{kept}+00:00"
