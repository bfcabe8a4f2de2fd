"""A guest in several browsers."""

import logging
import re
from functools import partial
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.views.debug import SafeExceptionReporterFilter

from accounts.lifecycle import merge, purge_idle_guests
from accounts.models import Device, Link, Player
from alerts.models import Subscription
from games.models import Game
from tests.support import dailies
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.alerts import ORIGIN
from tests.support.devices import INSTAGRAM, SAFARI, code_of, cut_off, linked_to, sees, use
from tests.support.groups import Race
from tests.support.moderators import moderator  # noqa: F401
from tests.support.players import LocalPlayer, Match, RemotePlayer, assert_dismissed, error_of
from tests.support.push import Device as Phone
from tests.support.together import together


def id_of(player):
    return player.client.session["guest"]


def act(player, action, **fields):
    return player.submit("/devices", {"action": action, **fields})


def links_on(page):
    return {text: unescape(to) for to, text in re.findall(r'href="([^"]+)">([^<]+)</a>', page.text)}


# The code


def test_both_devices_play_one_game(match):
    laptop = linked_to(match.first)
    laptop.guess(match.code, "banjo")
    assert laptop.me() == match.first.me()
    assert len(match.first.view(match.code)["you"]["guesses"]) == 1


def test_a_code_works_once_for_ten_minutes(clock, ada, ben, eve):
    made = ada.post("/api/me/link", {}).json()
    assert made["expires_at"] == "2027-03-01T12:10:00Z"
    clock.jump(seconds=599)
    assert use(ben, made["code"]).status_code == 200
    assert {error_of(use(one, made["code"])) for one in (ada, ben, eve)} == {"not_found"}
    replaced, late = code_of(ada), code_of(ada)
    assert error_of(use(eve, replaced)) == "not_found"
    clock.jump(minutes=10)
    assert error_of(use(eve, late)) == "not_found"


@pytest.mark.parametrize(
    "typed",
    [
        " k7qm 2xwd 6hjk\n",
        "K7QM\u20132XWD-6HJK.",
        "K7QMZXWDGHJK",
        "\uff2b7QM\u200b2XWD6HJK",
        "Mine: <https://example.com/link?next=%2Fg%2FCDFHJKMN#K7QM2XWD6HJK>!",
        "https://example.com/link%23K7QM2XWD6HJK",
    ],
)
def test_a_code_is_read_as_people_type_it(ada, ben, monkeypatch, typed):
    monkeypatch.setattr("config.devices.new_link_code", lambda: "K7QM2XWD6HJK")
    code_of(ada)
    onward = ben.submit("/join", {"code": typed})
    assert (onward.status_code, onward["Location"]) == (307, "/link")
    assert use(ben, typed).json()["name"] == ada.me()["name"]


def test_what_is_no_code_makes_no_guest(ada):
    for typed in ("", "\0" * 12, "é" * 12, "K7QM2XWD", "K" * 5000):
        assert error_of(use(ada, typed)) == "not_found"
        assert ada.submit("/link", {"code": typed}).status_code == 404
    assert error_of(use(ada, 7)) == "bad_request"
    assert not Player.objects.exists()


def test_a_code_is_neither_stored_nor_logged_nor_in_an_address(ada, ben, caplog):
    caplog.set_level(logging.DEBUG)
    made = ada.post("/api/me/link", {}).json()
    assert made["url"] == f"http://testserver/link#{made['code']}"
    kept = [*Link.objects.values()]
    use(ben, made["code"]), use(ben, made["code"])
    for path in ("/link", "/join"):
        posted = ben.submit(path, {"code": made["code"]}).wsgi_request
        kept.append(SafeExceptionReporterFilter().get_post_parameters(posted))
    kept += [*Device.objects.values(), *(row.get_decoded() for row in Session.objects.all())]
    assert made["code"] not in f"{kept} {caplog.text} {ada.get('/profile/export').text}"


def test_making_and_guessing_codes_are_limited(ada, ben, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {
        "device_links": "1/hour",
        "address_wrong_codes": "2/hour",
    }
    code = code_of(ada)
    assert error_of(ada.post("/api/me/link", {})) == "rate_limited"
    use(ben, "K" * 12), ben.submit("/link", {"code": "K" * 12})
    assert error_of(use(ben, code)) == "rate_limited"
    assert ben.submit("/link", {"code": code}).status_code == 429
    assert use(LocalPlayer("192.0.2.7"), code).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_several_uses_at_once_one_gets_in(ada):
    code = code_of(ada)
    replies = together(*(partial(use, LocalPlayer(), code) for _ in range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 404, 404, 404]
    assert len(ada.get("/api/me/devices").json()["devices"]) == 1


def test_another_site_cannot_post_a_code(ada):
    code, browser = code_of(ada), Client(enforce_csrf_checks=True)
    browser.get("/link")
    assert browser.post("/link", {"code": code, "confirmed": ""}).status_code == 403
    assert browser.post("/api/me/link/use", {"code": code}, "application/json").status_code == 403


def test_nothing_changes_until_it_is_confirmed(ada, ben):
    game, code = ada.create("computer")["code"], code_of(ada)
    page = ben.submit(f"/link?next=/g/{game}", {"code": code})
    assert ada.me()["name"] in page.text
    assert (sees(ben, game), Player.objects.count(), Device.objects.count()) == (False, 1, 1)
    for _tap in range(2):
        reply = ben.submit(f"/link?next=/g/{game}", {"code": code, "confirmed": ""})
        assert (reply["Location"], sees(ben, game)) == (f"/g/{game}", True)


def test_a_link_that_opens_in_its_makers_browser_says_so_and_still_works(ada, ben):
    code = code_of(ada)
    assert "This browser made that code" in ada.submit("/link", {"code": code}).text
    assert use(ben, code).status_code == 200


def test_the_way_back_stays_on_the_site(ada, ben):
    form = {"code": code_of(ada), "confirmed": ""}
    assert ben.submit("/link?next=https://example.com/", form)["Location"] == "/"


def test_a_copy_of_the_old_cookie_gains_nothing(ada, ben):
    game, _ = (player.create("computer")["code"] for player in (ada, ben))
    own, planted = id_of(ben), ben.second_tab()
    linked_to(ada, ben)
    assert not sees(planted, game)
    act(ben, "switch", guest=own), act(ben, "merge")
    assert (sees(ben, game), sees(planted, game)) == (True, False)


def test_a_lost_reply_loses_nothing_and_can_be_retried(ada, ben):
    game, own, code = ada.create("computer")["code"], ben.create("computer")["code"], code_of(ada)
    use(ben.second_tab(), code)
    assert sees(ben, own)
    assert use(ben, code).json()["set_aside"]
    assert sees(ben, game)
    assert len(ada.get("/api/me/devices").json()["devices"]) == 1


# Opponents


@pytest.mark.parametrize("has_account", [False, True])
def test_an_opponent_who_tries_a_code_only_spoils_it(match, eve, has_account):
    if has_account:
        sign_up(match.second, "Ben")
    code = code_of(match.first)
    assert error_of(use(match.second, code)) == "forbidden"
    assert match.first_secret not in match.second.get(f"/api/games/{match.code}").text
    assert error_of(use(eve, code)) == "not_found"


def test_so_does_one_who_has_set_their_own_guest_aside(match, eve):
    linked_to(eve, match.second)
    assert error_of(use(match.second, code_of(match.first))) == "forbidden"


def test_a_rival_is_one_until_the_room_expires(clock, ada, ben):
    Match(ada, ben).finish()
    assert error_of(use(ben, code_of(ada))) == "forbidden"
    clock.jump(days=2)
    linked_to(ada, ben)


def test_nobody_in_a_race_can_use_the_code_of_another(ada, ben, eve):
    Race(ada, ben, eve).do(eve, "leave")
    for maker, taker in ((ada, ben), (ben, ada), (ben, eve)):
        assert error_of(use(taker, code_of(maker))) == "forbidden"


def test_a_link_from_an_opponents_clean_browser_gets_them_nothing(match, eve):
    victim, own = match.first, id_of(match.first)
    name, code = victim.me()["name"], code_of(eve)
    assert f"{name}</bdi> stay here" in victim.submit("/link", {"code": code}).text
    assert use(victim, code).json() == {"name": eve.me()["name"], "set_aside": [name]}
    act(eve, "switch", guest=own), act(eve, "merge")
    assert not sees(eve, match.code)
    act(victim, "switch", guest=own)
    assert sees(victim, match.code)

    spare = code_of(eve)
    act(victim, "merge")
    assert (victim.me()["name"], sees(victim, match.code)) == (name, True)
    assert (sees(eve, match.code), error_of(use(eve, spare))) == (False, "not_found")


@pytest.mark.parametrize("ending", [cut_off, delete_profile, partial(sign_up, name="Eve")])
def test_games_that_were_set_aside_come_back_whatever_the_links_maker_does(match, eve, ending):
    linked_to(eve, match.first)
    ending(eve)
    assert (sees(match.first, match.code), sees(eve, match.code)) == (True, False)


def test_a_sanction_is_neither_shed_nor_passed_on(match, eve, moderator):  # noqa: F811
    match.first.do(match.code, "report", reason="Rude")
    moderator.decide("suspend")
    eve.create("computer")
    assert error_of(use(match.second, code_of(eve))) == "forbidden"
    assert error_of(use(eve, code_of(match.second))) == "forbidden"
    assert error_of(linked_to(match.second).post("/api/games", {"mode": "online"})) == "suspended"


def test_a_sanction_is_not_passed_on_by_putting_guests_together(match, eve, moderator):  # noqa: F811
    eve.create("computer")
    linked_to(match.second, eve)
    match.first.do(match.code, "report", reason="Rude")
    moderator.decide("suspend")
    assert act(eve, "merge").status_code == 403


# Two guests in one browser


def test_putting_them_together_keeps_one_attempt_at_a_daily(clock, ada, ben):
    won, begun = dailies.win(ben)["code"], dailies.begin(ada)["code"]
    laptop = linked_to(ben)
    act(linked_to(ada, ben), "merge")
    assert (ben.me()["streak"], ben.view(begun)["code"]) == (1, won)
    assert (Player.objects.count(), sees(laptop, won), sees(ada, won)) == (1, False, False)


def test_signing_in_brings_both(ada, ben):
    games = [player.create("computer")["code"] for player in (ada, ben)]
    sign_up(linked_to(ada, ben), "Ben")
    assert [sees(ben, game) for game in games] == [True, True]


def test_deleting_one_leaves_the_other(ada, ben):
    games = [player.create("computer")["code"] for player in (ada, ben)]
    delete_profile(linked_to(ada, ben))
    assert [sees(ben, game) for game in games] == [False, True]
    assert not sees(ada, games[0])


def test_a_guest_that_is_set_aside_is_not_idle(clock, ada, ben):
    ben.create("computer")
    linked_to(ada, ben)
    for _ in range(2):
        clock.jump(days=200)
        ben.me()
    assert purge_idle_guests() == 0


def test_the_home_page_tells_of_games_that_are_set_aside_while_they_last(ada, ben):
    code = ben.create(days=1)["code"]
    linked_to(ada, ben)
    assert "You also have games on as" in ben.get("/").text
    Game.objects.filter(code=code).delete()
    assert "You also have games on as" not in ben.get("/").text


def test_a_guest_who_has_left_a_slow_game_open_is_kept(ada, ben):
    ben.post("/api/seek", {"days": 3})
    name = ben.me()["name"]
    assert use(ben, code_of(ada)).json()["set_aside"] == [name]


def test_a_guest_with_no_games_is_not_kept(ada, ben):
    code_of(ben)
    assert use(ben, code_of(ada)).json()["set_aside"] == []
    assert "Also in this browser" not in ben.get("/devices").text


# Accounts


def test_an_account_neither_makes_nor_uses_a_code(ada, ben, eve):
    sign_up(ben, "Ben")
    code = code_of(ada)
    assert error_of(ben.post("/api/me/link", {})) == error_of(use(ben, code)) == "not_available"
    assert ben.submit("/link", {"code": code}).status_code == 409
    assert (ben.me()["name"], use(eve, code).status_code) == ("Ben", 200)


def test_signing_in_lets_no_other_device_into_the_account(match, eve, settings):
    settings.PUSH_HOSTS = ["push.example"]
    laptop = linked_to(match.first)
    own, _ = (Phone(ORIGIN).subscribe(device) for device in (laptop, match.first))
    code = code_of(match.first)
    sign_up(laptop, "Ada")
    assert (sees(laptop, match.code), sees(match.first, match.code)) == (True, False)
    assert Subscription.objects.get().endpoint == own.as_json()["endpoint"]
    assert error_of(use(eve, code)) == "not_found"
    sign_in(match.first, "Ada")
    assert sees(match.first, match.code)


# Cutting off


@pytest.mark.parametrize("order", [1, -1])
def test_a_device_that_is_cut_off_has_no_way_back(match, eve, settings, order):
    settings.PUSH_HOSTS = ["push.example"]
    kept, lost = [match.first, linked_to(match.first)][::order]
    own, _ = (Phone(ORIGIN).subscribe(device) for device in (kept, lost))
    code, browser = code_of(lost), lost.client.session["browser"]
    assert "also on 1 other device." in kept.get("/profile").text
    cut_off(kept)
    assert "also on" not in kept.get("/profile").text
    assert Subscription.objects.get().endpoint == own.as_json()["endpoint"]
    assert (error_of(cut_off(lost)), error_of(use(eve, code))) == ("forbidden", "not_found")
    sign_up(lost, "Eve")
    assert not sees(lost, match.code)
    # As if its sign-in had been under way already.
    merge(id_of(kept), Player.objects.get(user__username="Eve"), browser)
    assert (sees(kept, match.code), sees(lost, match.code)) == (True, False)


def test_linking_a_browser_again_does_not_revive_its_old_cookie(ada, ben):
    game = ada.create("computer")["code"]
    copy = linked_to(ada, ben).second_tab()
    cut_off(ada)
    linked_to(ada, ben)
    assert (sees(ben, game), sees(copy, game)) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_of_two_that_cut_each_other_off_at_once_one_stays(ada):
    game = ada.create("computer")["code"]
    both = [ada, linked_to(ada)]
    together(*(partial(cut_off, device) for device in both))
    assert sorted(sees(device, game) for device in both) == [False, True]


def test_any_browser_but_the_last_can_unlink_itself(ada):
    game, laptop = ada.create("computer")["code"], linked_to(ada)
    assert [act(one, "unlink", guest=id_of(one)).status_code for one in (ada, laptop)] == [302, 409]
    assert (sees(ada, game), sees(laptop, game)) == (False, True)


@pytest.mark.parametrize("action", ["unlink", "forget"])
def test_a_browser_that_leaves_takes_its_code_with_it(ada, eve, action):
    code = code_of(laptop := linked_to(ada))
    act(laptop, action, guest=id_of(laptop))
    assert error_of(use(eve, code)) == "not_found"


def test_cutting_off_closes_the_other_devices_sockets(server, remote_match):
    phone, code = remote_match.first, remote_match.code
    laptop = linked_to(phone, RemotePlayer(server.url))
    with phone.socket(code) as own, laptop.socket(code) as other:
        cut_off(phone)
        assert_dismissed(other)
        assert own.ask("ping")["type"] == "pong"
    with laptop.socket(code) as again:
        assert again.next()["type"] == "error"


def test_devices_are_listed_by_what_they_are(clock, ada, ben):
    ben.client.defaults["HTTP_USER_AGENT"] = SAFARI
    code = code_of(ada)
    assert ada.get("/api/me/devices").json() == {"devices": [], "code_waits": True}
    use(ben, code)
    listed = {"label": "Safari · iPhone", "linked_at": "2027-03-01T12:00:00Z"}
    assert ada.get("/api/me/devices").json() == {"devices": [listed], "code_waits": False}
    assert listed in ada.get("/profile/export").json()["devices"]


# Where it is offered


def test_a_page_that_shuts_someone_out_leads_back_to_the_game(match, eve):
    practice = match.first.create("computer")["code"]
    for path in (f"/g/{match.code}", f"/g/{match.code}/review", f"/g/{practice}"):
        links = links_on(eve.get(path))
        assert links["This is me"] == f"/link?next={path}"
        assert links["Sign in"] == f"/accounts/login/?next={path}"
    assert "This is me" not in eve.get("/nothing").text
    sign_up(eve, "Eve")
    assert "This is me" not in eve.get(f"/g/{match.code}").text


def test_no_guest_is_told_that_they_are_signed_out(match, eve):
    laptop, path = linked_to(match.first), f"/g/{match.code}"
    cut_off(match.first)
    eve.submit("/link", {"code": code_of(match.first)})
    assert "<h1>This browser is unlinked" in laptop.get(path).text
    assert "<h1>This room is full" in eve.get(path).text


def test_a_browser_with_no_games_is_asked_for_a_code_and_given_none(ada):
    page = "/devices?next=%2Fg%2FCDFHJKMN"
    for reply in (ada.get(page), ada.submit(page, {"action": "link"})):
        assert reply["Location"] == page.replace("devices", "link")
    assert not Player.objects.exists()


def test_only_a_visitor_is_asked_whether_an_invite_is_their_own(ada, ben):
    path = f"/g/{ada.create()['code']}"
    assert ["This is me" in player.get(path).text for player in (ada, ben)] == [False, True]


def test_it_is_offered_to_guests_in_a_chat_app_and_in_a_slow_game(ada):
    live, slow = (f"/g/{ada.create(**options)['code']}" for options in ({}, {"days": 3}))

    def offers(agent):
        pages = (ada.get(path, headers={"User-Agent": agent}) for path in ("/", live, slow))
        return ['form="get-code"' in page.text for page in pages]

    assert (offers(SAFARI), offers(INSTAGRAM)) == ([False, False, True], [True] * 3)
    code_of(ada)
    assert offers(INSTAGRAM) == [True] * 3
    linked_to(ada)
    assert offers(INSTAGRAM) == [False] * 3
    sign_up(ada, "Ada")
    assert offers(INSTAGRAM) == [False] * 3
