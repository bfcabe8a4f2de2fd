"""Coming in by a link, and how admission follows a player."""

import logging
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.lifecycle import delete_player
from accounts.models import Player, User
from config.logs import DiscreetFormatter
from games.lifecycle import tidy
from invitations.admissions import withdraw
from invitations.models import Admission, Invitation
from tests.support.accounts import ask_for_reset, link_in, sign_in, sign_up
from tests.support.devices import code_of, linked_to, use
from tests.support.invitations import come_in, invite, is_in, start_afresh, uses_of
from tests.support.players import LocalPlayer, error_of
from tests.support.together import together


def run_invite(*flags):
    output, notes = StringIO(), StringIO()
    call_command("invite", *flags, stdout=output, stderr=notes)
    return output.getvalue(), notes.getvalue()


def test_the_command_prints_a_link_that_a_browser_posts(closed, settings, clock):
    settings.PUBLIC_ORIGIN = "https://words.example"
    printed = run_invite("--label", "Family", "--uses", "3", "--days", "2", "--friends")
    link = Invitation.objects.get(label="Family", most_uses=3, allows_friends=True)
    assert printed == (f"https://words.example{link.path}\n", "")
    assert link.expires_at == clock.now + timedelta(days=2)

    browser = Client(enforce_csrf_checks=True)
    page = browser.get(link.path)
    assert (page.text.count('method="post"'), page["Referrer-Policy"]) == (1, "strict-origin")
    assert link.token not in page.text
    assert "Family" not in page.text
    assert browser.post(link.path).status_code == 403
    assert not Player.objects.exists()
    assert uses_of(link) == 0
    form = {"csrfmiddlewaretoken": page.context["csrf_token"]}
    assert browser.post(link.path, form).url == "/"
    assert browser.get("/").status_code == 200


@pytest.mark.parametrize("flags", [("--uses", "0"), ("--days", "0"), ("--label", "x" * 81)])
def test_the_command_names_a_bad_flag(db, flags):
    with pytest.raises(CommandError, match=flags[0]):
        run_invite(*flags)
    assert not Invitation.objects.exists()


def test_on_an_open_site_a_link_leads_home(ada):
    output, notes = run_invite()
    assert "This site is open" in notes
    path = output.strip().removeprefix("http://127.0.0.1:8000")
    assert ada.get(path).url == ada.submit(path, {}).url == "/"
    assert not Admission.objects.exists()


def test_a_link_works_as_it_is_pasted(link, ada):
    assert ada.submit(f"{link.path.lower()}).", {}).url == "/"
    assert is_in(ada)


def test_a_repeat_or_a_lost_reply_spends_no_second_use(closed, ada):
    link = invite(most_uses=1)
    ada.get(link.path)
    ada.second_tab().submit(link.path, {})
    assert not is_in(ada)
    stale = ada.second_tab()
    come_in(link, ada)
    come_in(link, ada)
    assert is_in(ada)
    assert uses_of(link) == Player.objects.count() == 1
    # Once the reply has arrived, the form's cookie is no key to that guest.
    assert stale.submit(link.path, {}).status_code == 410


@pytest.mark.django_db(transaction=True)
def test_the_limit_holds_when_many_come_at_once(settings):
    settings.BY_INVITATION = True
    link, crowd = invite(most_uses=3), [LocalPlayer() for _ in range(8)]
    together(*(lambda one=one: one.submit(link.path, {}) for one in crowd))
    assert sum(map(is_in, crowd)) == uses_of(link) == Player.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_guest(settings):
    settings.BY_INVITATION = True
    link, ada = invite(), LocalPlayer()
    ada.get(link.path)
    together(*(lambda tab=tab: tab.submit(link.path, {}) for tab in (ada, ada.second_tab())))
    assert uses_of(link) == Player.objects.count() == 1


def test_a_link_that_has_ended_says_how_and_its_players_stay(closed, eve, clock):
    tomorrow = clock.now + timedelta(days=1)
    links = {"used up": invite(most_uses=1), "expired": invite(expires_at=tomorrow)}
    links["withdrawn"] = invite()
    early = [come_in(link) for link in links.values()]
    withdraw(links["withdrawn"])
    clock.jump(days=1)
    for word, link in links.items():
        for response in (eve.get(link.path), eve.submit(link.path, {})):
            assert response.status_code == 410
            assert f"{word}</h1>" in response.text
            assert f'href="/language?next={link.path}"' in response.text
    assert not is_in(eve)
    assert all(map(is_in, early))


def test_guessing_links_does_not_pay(link, eve, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"address_wrong_codes": "2/hour"}
    assert [eve.get(f"/invite/{guess}").status_code for guess in "ab"] == [404, 404]
    assert eve.submit(link.path, {}).status_code == 429


def test_a_link_is_not_logged(link):
    record = logging.makeLogRecord({"msg": f"Forbidden (CSRF cookie not set.): {link.path}"})
    assert link.token not in DiscreetFormatter().format(record)


def test_whoever_met_the_door_lands_where_they_were_going(link, ben):
    page = f"/g/{come_in(link).create()['code']}"
    assert f'href="/accounts/login/?next={page}"' in ben.get(page).text
    ben.get("/apple-touch-icon.png")
    assert f'href="/accounts/login/?next={page}"' in ben.get(link.path).text
    assert ben.submit(link.path, {}).url == page
    assert ben.get(link.path).url == "/"


def test_an_account_made_by_a_link_is_in_anywhere(link, ben, eve, mailoutbox):
    assert sign_up(eve, "eve").status_code == 403
    sign_up(come_in(link), "ada")
    assert sign_in(ben, "ada", next="/daily").url == "/daily"
    assert is_in(ben)
    assert uses_of(link) == User.objects.count() == 1
    ben.submit("/accounts/logout/", {})
    assert not is_in(ben)
    assert ben.submit("/invite", {}).status_code == 403

    ask_for_reset(eve, "ada@example.com")
    form = eve.get(link_in(mailoutbox[-1].body)).url
    eve.submit(form, {"password1": "a new tree 43", "password2": "a new tree 43"})
    assert is_in(eve)


def test_players_from_before_keep_their_games(ada, ben, eve, settings):
    sign_up(ben, "ben")
    codes = {player: player.create("computer")["code"] for player in (ada, ben)}
    settings.BY_INVITATION, link = True, invite()
    assert not is_in(ada)
    assert not is_in(ben)
    come_in(link, ada)
    sign_in(come_in(link, eve), "ben")
    assert all(player.view(code) for player, code in codes.items())


def test_a_code_brings_a_guests_other_device_in(link, ben, eve):
    ada = come_in(link)
    assert error_of(use(eve, "K7QM2XWDK7QM")) == "not_invited"
    assert is_in(linked_to(ada))
    assert ben.submit("/link", {"code": code_of(ada), "confirmed": ""}).status_code == 302
    assert is_in(ben)
    assert uses_of(link) == 1


def test_a_browser_can_switch_back_from_a_guest_who_is_outside(ben, settings):
    ben.create("computer")
    outsider = Player.objects.get()
    settings.BY_INVITATION = True
    linked_to(come_in(invite()), ben)
    ben.submit("/devices", {"action": "switch", "guest": outsider.pk})
    assert not is_in(ben)
    assert 'href="/devices"' in ben.get("/").text
    ben.submit("/devices", {"action": "merge"})
    assert is_in(ben)


def test_the_next_pupil_comes_in_as_one_more_use(closed):
    link = invite(most_uses=2)
    computer = come_in(link)
    first = computer.me()["name"]
    assert "will need an invitation" not in computer.get("/devices").text
    start_afresh(computer)
    assert not is_in(computer)
    assert "Come in" in computer.get("/").text
    computer.submit("/invite", {})
    assert computer.me()["name"] != first
    assert uses_of(link) == 2

    assert "will need an invitation" in computer.get("/devices").text
    start_afresh(computer)
    assert "Come in" not in computer.get("/").text
    computer.submit("/invite", {})
    assert not is_in(computer)


def test_the_download_deletion_and_tidying(link, clock):
    admitted = come_in(link).get("/profile/export").json()["invitation"]
    assert admitted == {
        "admitted_at": "2027-03-01T12:00:00Z",
        "is_friend": False,
        "shut_out_at": None,
    }
    unused = invite(expires_at=timezone.now())
    withdraw(link)
    clock.jump(days=91)
    assert tidy()["invitations deleted"] == 1
    assert not Invitation.objects.filter(pk=unused.pk).exists()
    delete_player(Player.objects.get())
    assert not Admission.objects.exists()
    assert uses_of(link) == 1
