"""What a push service's answers, and a sender's death, do to an alert."""

import pytest
from django.db import transaction

from accounts.models import User
from alerts.models import Alert, Subscription
from alerts.push import outbox, sender
from games.lifecycle import tidy
from tests.support.push import Device

JOINED = ["Ben has joined"]


@pytest.fixture
def device(phones, begin, ada):
    """It is due one alert."""
    device = phones.of(ada)
    device.code = begin()
    return device


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_ended(phones, device, status):
    device.answers = [status]
    phones.ring()
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("status", [301, 400, 403, 413])
def test_any_other_refusal_ends_only_that_alert(phones, device, status, caplog):
    device.answers = [status]
    phones.ring()
    assert (Subscription.objects.count(), Alert.objects.count()) == (1, 0)
    assert f"status {status}" in caplog.text
    assert device.path not in caplog.text


@pytest.mark.parametrize("status", [None, 429, 500, 503])
def test_a_failure_is_retried_with_backoff(phones, device, status):
    device.answers = [status] * 3
    assert phones.ring() == JOINED
    for wait in (2, 4, 8):
        assert phones.ring(seconds=wait * 0.99) == []
        assert phones.ring(seconds=wait * 0.27) == JOINED
    assert phones.ring(hours=1) == []
    assert len({message["id"] for message in device.received}) == 1


@pytest.mark.parametrize("status", [406, 429, 503])
def test_a_service_that_asks_for_longer_gets_it(phones, device, status):
    device.answers = [(status, {"Retry-After": 600})]
    phones.ring()
    assert phones.ring(seconds=599) == []
    assert phones.ring(seconds=1) == JOINED


def test_retries_end_when_the_alert_is_stale(phones, device):
    device.answers = [500] * 9
    assert phones.ring() == phones.ring(hours=23) == JOINED
    assert phones.ring(hours=1) == []
    assert not Alert.objects.exists()


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_sender_that_dies_loses_nothing_and_a_repeat_has_the_same_id(phones, device, steps):
    (alert,) = outbox.claim(10)
    if steps > 1:
        delivery = sender.prepare(alert, is_looking=False)
    if steps > 2:
        phones.post(delivery)
    assert phones.ring(seconds=outbox.CLAIM_LASTS.seconds - 1) == []
    assert phones.ring(seconds=1) == JOINED
    assert len({message["id"] for message in device.received}) == 1


@pytest.mark.parametrize("status", [201, 500])
def test_a_later_alert_waits_for_the_one_on_its_way_and_survives_it(phones, device, ben, status):
    device.answers = [status]
    delivery = sender.prepare(*outbox.claim(10), is_looking=False)
    ben.do(device.code, "leave")
    assert phones.ring() == []
    sender.record(delivery, phones.post(delivery))
    assert phones.ring() == ["You won"]


def test_a_move_that_is_undone_leaves_no_alert(phones, device, ben):
    phones.ring()
    with transaction.atomic():
        ben.do(device.code, "leave")
        transaction.set_rollback(True)
    assert phones.ring() == []


def test_a_service_at_an_ipv6_address_can_be_signed_for(phones, begin, ada, settings):
    settings.PUSH_HOSTS = ["[::1]:9000"]
    device = Device("http://[::1]:9000").subscribe(ada)
    phones.devices[device.as_json()["endpoint"]] = device
    begin()
    assert phones.ring() == JOINED


def test_a_busy_service_is_passed_over(phones, device):
    assert outbox.claim(10, [device.origin]) == []
    assert len(outbox.claim(10, ["https://other.example"])) == 1


def test_nothing_goes_to_a_service_that_is_no_longer_listed(phones, device, settings):
    settings.PUSH_HOSTS = []
    assert phones.ring() == []


def test_nothing_goes_to_a_device_that_signed_out_after_the_claim(phones, device, ada):
    (alert,) = outbox.claim(10)
    ada.submit("/accounts/logout/", {})
    assert sender.prepare(alert, is_looking=False) is None


def test_nothing_goes_to_an_account_that_is_deactivated(phones, device):
    User.objects.update(is_active=False)
    assert phones.ring() == []


def test_tidying_removes_what_no_device_is_left_for(phones, clock, device):
    assert tidy()["alerts deleted"] == 0
    clock.jump(days=366)
    done = tidy()
    assert (done["subscriptions deleted"], done["alerts deleted"]) == (1, 1)
