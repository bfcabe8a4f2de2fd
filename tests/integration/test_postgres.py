import os

import psycopg
import pytest
from allauth.core.context import request_context
from allauth.socialaccount.adapter import get_adapter
from django.db import connection

from accounts.models import Player
from tests.support.together import together

pytestmark = pytest.mark.django_db(transaction=True)


def hold_a_connection():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(1)")


def test_connections_that_the_server_closed_are_not_handed_out(match):
    connection.close()
    together(*[hold_a_connection] * 6)
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        ended = admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [connection.settings_dict["NAME"]],
        )
        assert ended.rowcount >= 4
    assert match.first.guess(match.code, "crane")["your_turn"] is False


def test_a_call_to_google_or_github_holds_no_connection(rf):
    assert not Player.objects.exists()
    with request_context(rf.get("/")), get_adapter().get_requests_session():
        assert connection.connection is None
