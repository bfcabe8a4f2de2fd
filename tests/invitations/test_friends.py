"""A player's own link lets a friend in only where the operator allows it."""

import pytest

from accounts.models import User
from accounts.players import player_of
from invitations.admissions import let_in, shut_out, shut_out_everyone
from tests.support.groups import Club, Quiz, Race
from tests.support.invitations import come_in, invite, is_in, player_behind, uses_of
from tests.support.players import LocalPlayer


def a_game(host):
    return f"/g/{host.create()['code']}"


def follow(friend, page):
    friend.get(page)
    return friend.submit(f"/invite?code={page.rpartition('/')[2]}", {})


PAGES = [a_game, lambda host: Club(host).page, lambda host: Race(host).page]


@pytest.mark.parametrize("make", PAGES)
def test_by_default_it_does_not(link, eve, make):
    invite(allows_friends=True)
    host = come_in(link)
    page = make(host)
    assert "needs an invitation first" in host.get(page).text
    assert eve.get(page).status_code == follow(eve, page).status_code == 403
    assert not is_in(eve)


@pytest.mark.parametrize("make", PAGES)
def test_a_friend_counts_under_the_same_link(closed, ben, make):
    link = invite(allows_friends=True)
    host = come_in(link)
    page = make(host)
    assert "also lets a friend in" in host.get(page).text
    form = ben.get(page)
    assert "Come in" in form.text
    assert host.me()["name"] not in form.text
    assert "Lovelaces" not in form.text
    assert not is_in(ben)
    assert follow(ben, page).url == page
    assert is_in(ben)
    assert uses_of(link) == 2
    assert player_behind(ben).admission.is_friend
    shut_out_everyone(link)
    assert not is_in(ben)


def test_a_typed_code_does_too_and_a_lost_reply_loses_no_place(closed, ben, eve):
    code = come_in(invite(allows_friends=True, most_uses=2)).create()["code"]
    assert 'name="code"' in ben.get("/").text
    assert "Come in" in ben.get(f"/join?code={code.lower()}").text
    ben.second_tab().submit(f"/invite?code={code}", {})
    assert follow(eve, f"/g/{code}").status_code == 403
    assert ben.submit(f"/invite?code={code}", {}).status_code == 302
    assert is_in(ben)


def test_a_teacher_whom_an_admin_let_in_can_take_a_link_for_their_class(closed, ada, ben):
    link, teacher = invite(allows_friends=True), User.objects.create(username="t", is_staff=True)
    let_in(player_of(teacher))
    ada.client.force_login(teacher)
    come_in(link, come_in(link, ada))
    page = Quiz(ada).page
    assert follow(ben, page).url == page
    assert uses_of(link) == 2


def test_each_tab_leads_to_its_own_game(closed, ben):
    host = come_in(invite(allows_friends=True))
    pages = a_game(host), a_game(host)
    for page in pages:
        ben.get(page)
    for page in pages:
        assert ben.get(ben.submit(f"/invite?code={page[3:]}", {}).url).url == page


def test_a_slash_after_the_link_does_no_harm(closed, ben):
    page = Quiz(come_in(invite(allows_friends=True))).page
    assert "Come in" in ben.get(f"{page}/").text


def test_only_while_there_is_a_seat_and_a_host(closed, eve):
    link = invite(allows_friends=True)
    host = come_in(link)
    solo, full, waiting = f"/g/{host.create('computer')['code']}", a_game(host), a_game(host)
    come_in(link).lock(full[3:], "plumb")
    assert [eve.get(page).status_code for page in (solo, full, waiting)] == [403, 403, 200]
    shut_out(player_behind(host))
    assert follow(eve, waiting).status_code == 403


def test_not_once_a_quiz_has_closed(closed, eve):
    host = come_in(invite(allows_friends=True))
    quiz = Quiz(host)
    quiz.do(host, "close")
    assert eve.get(quiz.page).status_code == follow(eve, quiz.page).status_code == 403


def test_not_at_a_browser_where_someone_was_shut_out(link):
    page, computer = a_game(come_in(invite(allows_friends=True))), come_in(link)
    shut_out(player_behind(computer))
    computer.submit("/start-afresh", {})
    assert computer.get(page).status_code == follow(computer, page).status_code == 403
    assert not is_in(computer)


def test_guessing_codes_does_not_pay(closed, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"address_wrong_codes": "1/hour"}
    page, guesser = a_game(come_in(invite(allows_friends=True))), LocalPlayer("192.0.2.7")
    assert guesser.get("/g/K7QM2XWD").status_code == guesser.get(page).status_code == 403
    assert LocalPlayer().get(page).status_code == 200


def test_the_box_for_a_friends_code_takes_an_invitation_too(link, eve):
    pasted = {"code": f"Come and play: https://words.example.com{link.path}."}
    assert eve.get("/join", data=pasted).url == link.path
