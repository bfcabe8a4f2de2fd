from functools import partial

import pytest

from alerts.models import Alert, VapidKey
from alerts.push import outbox, webpush
from games.models import Game
from tests.support.together import together

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 5


def test_servers_that_start_together_make_one_key():
    assert len(set(together(*[webpush.public_key] * 4))) == VapidKey.objects.count() == 1


def test_each_alert_is_claimed_by_one_sender(phones, begin, ada):
    phones.of(ada)
    codes = [begin() for _ in range(8)]
    claims = together(*[partial(outbox.claim, 20)] * 3)
    assert sorted(alert.topic for claimed in claims for alert in claimed) == sorted(codes)


def test_a_device_that_unsubscribes_fails_no_move(phones, begin, ada, ben):
    for _ in range(ROUNDS):
        code = begin(days=1)
        phones.of(ben)
        cancel = partial(ben.post, "/api/push/cancel", {})
        move = partial(ada.attempt, code, "guess", word="banjo", number=1)
        assert [reply.status_code for reply in together(cancel, move)] == [200, 200]
    outbox.delete_orphans()
    assert not Alert.objects.exists()


def test_no_challenge_slips_past_a_block(begin, ada, ben):
    code = begin()
    challenge = partial(ada.post, "/api/games", {"mode": "online", "opponent": "ben"})
    for _ in range(ROUNDS):
        ben.do(code, "block", on=False)
        together(challenge, partial(ben.do, code, "block"))
        assert not Game.objects.filter(status="choosing").exists()
