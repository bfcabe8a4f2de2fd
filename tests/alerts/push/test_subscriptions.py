import pytest

from accounts.models import Player
from alerts.models import Preferences, Subscription
from alerts.push.subscriptions import MOST_DEVICES
from tests.support.accounts import PASSWORD, delete_profile, sign_in, sign_up
from tests.support.alerts import ORIGIN, choose
from tests.support.players import LocalPlayer, Match, error_of
from tests.support.push import Device

WANTS = 'name="wants-push"'


def subscribed():
    return {row.endpoint.removeprefix(ORIGIN) for row in Subscription.objects.all()}


@pytest.fixture
def two_devices(phones, ada):
    sign_up(ada, "Ada")
    laptop = LocalPlayer()
    sign_in(laptop, "Ada")
    return phones.of(ada), phones.of(laptop)


def test_the_key_makes_itself_once(ada, ben):
    key = ada.get("/api/push").json()["key"]
    assert (len(key), key[0]) == (87, "B")
    assert ben.get("/api/push").json()["key"] == key


def test_a_browser_is_told_when_its_address_has_gone(phones, begin, ada):
    def state(browser):
        return browser.get("/api/push").json()["state"]

    laptop = LocalPlayer()
    sign_in(laptop, "Ada")
    assert state(ada) == "off"
    phones.of(laptop)
    phones.of(ada).answers = [410]
    assert state(ada) == "on"
    begin()
    phones.ring()
    assert (state(ada), state(laptop)) == ("lapsed", "on")
    phones.of(ada)
    assert state(ada) == "on"
    ada.post("/api/push/cancel", {})
    assert state(ada) == "off"


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "https://example.com/a"},
        {"endpoint": None},
        {"keys": {}},
        {"keys": {"p256dh": "B" + "A" * 86, "auth": "A" * 22}},
        {"keys": Device(ORIGIN).as_json()["keys"] | {"auth": "short"}},
    ],
)
def test_a_bad_subscription_is_refused_and_leaves_nothing(phones, ada, change):
    assert error_of(ada.post("/api/push", Device(ORIGIN).as_json() | change)) == "bad_request"
    assert not Player.objects.exists()


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../UTC", "\0", ""])
def test_an_unknown_zone_is_taken_for_utc(phones, ada, zone):
    phones.of(ada, zone=zone)
    assert Subscription.objects.get().zone == "UTC"


def test_signing_out_ends_only_that_devices_and_the_next_person_is_asked(two_devices, ada):
    assert WANTS in ada.get("/").text
    ada.submit("/accounts/logout/", {})
    assert subscribed() == {two_devices[1].path}
    assert WANTS not in ada.get("/").text


def test_switching_off_ends_only_that_devices(two_devices, ada):
    for _ in range(2):
        assert ada.post("/api/push/cancel", {}).status_code == 200
    assert subscribed() == {two_devices[1].path}


def test_a_new_password_ends_the_others(two_devices, ada):
    new = dict.fromkeys(["password1", "password2"], "fig tree 43")
    ada.submit("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert subscribed() == {two_devices[0].path}


def test_deleting_the_account_ends_them_all_and_the_opponent_is_told(phones, two_devices, ada, ben):
    Match(ada, ben, days=3)
    his = phones.of(ben)
    delete_profile(ada)
    assert subscribed() == {his.path}
    assert phones.ring() == ["You won"]
    assert his.received[0]["body"] == "Your game with Former player."


@pytest.mark.django_db(transaction=True)
def test_a_guests_device_and_choices_follow_them_in(phones, begin, ada, eve):
    begin(days=1)
    device = phones.of(eve)
    choose(eve, without=["result"])
    sign_in(eve, "Ada")
    assert Preferences.objects.get(player__user__username="Ada").result is False
    assert phones.ring(hours=18) == ["You have 6 hours left against Ben"]
    assert subscribed() == {device.path}
    eve.submit("/accounts/logout/", {})
    assert subscribed() == set()


def test_a_device_that_changes_hands_hears_nothing_more_of_its_last_user(phones, begin, ada, eve):
    device = phones.of(ada)
    begin()
    device.subscribe(eve).subscribe(eve)
    assert Subscription.objects.count() == 1
    assert phones.ring() == []


def test_a_device_that_changes_hands_gets_its_new_users_reminders(phones, begin, ada, eve):
    device = phones.of(eve)
    begin(days=1)
    device.subscribe(ada)
    assert phones.ring(hours=18) == ["You have 6 hours left against Ben"]


def test_the_oldest_device_makes_way(phones, ada):
    devices = [phones.of(ada) for _ in range(MOST_DEVICES + 1)]
    assert subscribed() == {device.path for device in devices[1:]}


def test_the_download_names_devices_without_their_keys(phones, ada):
    device = phones.of(ada, zone="Asia/Calcutta")
    download = ada.get("/profile/export")
    (listed,) = download.json()["alerts"]["devices"]
    assert (listed["service"], listed["zone"]) == (ORIGIN, "Asia/Calcutta")
    assert device.path not in download.text
