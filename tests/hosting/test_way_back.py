"""An admin gives a guest who has lost their browser a way back."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Link
from alerts.models import Subscription
from tests.support.accounts import sign_up
from tests.support.alerts import ORIGIN
from tests.support.devices import linked_to, sees, use
from tests.support.groups import Club, Quiz
from tests.support.invitations import come_in, invite, is_in
from tests.support.players import LocalPlayer, Match
from tests.support.push import Device as Phone
from tests.support.staff import Staff, logged, page_of


@pytest.fixture
def root(db):
    return Staff()


@pytest.mark.parametrize("was_linked", [False, True])
def test_it_works_once_and_cuts_off_every_other_browser(root, match, ada, eve, was_linked):
    club, lost = Club(ada), [ada, linked_to(ada)] if was_linked else [ada]
    link = root.way_back(ada)
    assert all(sees(browser, match.code) for browser in lost)
    asking = eve.submit("/link", {"code": link}).text
    assert ("Welcome back" in asking, ">Ada</bdi>" in asking) == (True, True)
    eve.submit("/link", {"code": link, "confirmed": ""})
    assert sees(eve, match.code)
    assert club.nicknames(eve) == ["Ada"]
    assert not any(sees(browser, match.code) for browser in lost)
    assert use(LocalPlayer(), link).status_code == 404
    assert logged() == ["Made a way back."]
    stored = str([*LogEntry.objects.values(), *Link.objects.values()])
    assert link.partition("#")[2] not in stored


def test_the_lost_browsers_alerts_end(settings, root, match, ada, eve):
    settings.PUSH_HOSTS = ["push.example"]
    Phone(ORIGIN).subscribe(ada)
    use(eve, root.way_back(ada))
    assert not Subscription.objects.exists()


def test_a_lost_reply_can_be_retried(root, match, ada, eve):
    link = root.way_back(ada)
    eve.submit("/link", {"code": link})
    assert use(eve.second_tab(), link).status_code == 200
    assert use(eve, link).status_code == 200
    assert sees(eve, match.code)


def test_it_lasts_a_day(clock, root, ada, ben):
    Club(ada, ben)
    links = [root.way_back(ada), root.way_back(ben)]
    clock.jump(hours=23)
    assert use(LocalPlayer(), links[0]).status_code == 200
    clock.jump(hours=1)
    assert use(LocalPlayer(), links[1]).status_code == 404


def test_it_outlasts_the_next_pupil_at_the_lost_computer(root, match, ada, eve):
    link, pk = root.way_back(ada), page_of(ada).split("/")[-2]
    assert ada.submit("/devices", {"action": "forget", "guest": pk}).status_code == 302
    assert use(eve, link).status_code == 200


def test_a_new_link_or_a_withdrawal_ends_it(root, match, ada, eve):
    first, second = root.way_back(ada), root.way_back(ada)
    assert use(eve, first).status_code == 404
    assert "Withdraw it" in root.reads(f"{page_of(ada)}change/")
    root.submit(f"{page_of(ada)}way-back/", {"withdraw": ""})
    assert use(eve, second).status_code == 404
    assert logged()[-1] == "Withdrew a way back."


def test_it_needs_its_own_permission_and_a_post(match, ada):
    page = f"{page_of(ada)}way-back/"
    assert Staff("view_player", "change_player").submit(page, {}).status_code == 403
    helper = Staff("view_player", "give_way_back", name="Helper")
    helper.reads(page)
    assert not Link.objects.exists()
    assert helper.way_back(ada)


def test_there_is_none_for_an_account_or_for_whoever_holds_the_admins_word(root, ada, ben, eve):
    sign_up(ada, "Ada")
    Match(root, ben)
    Quiz(eve, root)
    for player in (ada, ben, eve):
        assert root.submit(f"{page_of(player)}way-back/", {}).status_code == 302
    assert not Link.objects.exists()
    assert "reset-link/" in root.reads(f"{page_of(ada)}change/")


def test_on_a_closed_site_it_lets_in_only_a_guest_who_was_invited(settings, root, ada, ben):
    club = Club(ada, ben)
    links = [root.way_back(ada), root.way_back(ben)]
    settings.BY_INVITATION = True
    come_in(invite(), ada)
    invited, stranger = LocalPlayer(), LocalPlayer()
    for browser, link in zip((invited, stranger), links, strict=True):
        browser.submit("/link", {"code": link})
        browser.submit("/link", {"code": link, "confirmed": ""})
    assert club.nicknames(invited) == ["Ada", "Ben"]
    assert not is_in(ada)
    assert not is_in(stranger)
