"""Sockets find their players in bulk, and must turn away whomever Django would."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import visitors_in
from tests.support.accounts import sign_up

ENDINGS = {
    "a new password": lambda: User.objects.update(password="another"),
    "a closed account": lambda: User.objects.update(is_active=False),
    "old age": lambda: Session.objects.update(expire_date=timezone.now()),
    "a sign-out": lambda: Session.objects.all().delete(),
}


def test_guests_and_accounts_are_found_and_nobody_else(ada, ben, django_assert_num_queries):
    sign_up(ada, "ada")
    ada.create(), ben.create()
    keys = [player.client.session.session_key for player in (ada, ben)]
    with django_assert_num_queries(3):
        found = visitors_in([*keys, None, "", "unknown", "a\0b"])
    players = Player.objects.get(user__isnull=False), Player.objects.get(user=None)
    assert [found.pop(key).player_id for key in keys] == [player.pk for player in players]
    assert not found


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_that_has_ended_names_nobody(ada, ending):
    sign_up(ada, "ada")
    key = ada.client.session.session_key
    assert visitors_in([key])
    ENDINGS[ending]()
    assert not visitors_in([key])
