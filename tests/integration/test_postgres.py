import os
import time
from datetime import date

import psycopg
import pytest
from allauth.core.context import request_context
from allauth.socialaccount.adapter import get_adapter
from django.db import connection
from django.db.models.signals import post_delete, post_save

from accounts.lifecycle import delete_player
from accounts.models import Player
from common import postgres, threads
from daily.generator import challenge_for
from daily.models import Challenge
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


@pytest.fixture
def as_a_server(monkeypatch):
    """With a shorter limit on a pause inside a transaction."""
    limits = postgres.USUAL | {"idle_in_transaction_session_timeout": 50}
    monkeypatch.setattr(postgres.Connection, "usual_limits", limits)
    connection.close()
    yield
    monkeypatch.undo()
    connection.close()
    connection.pool.drain()


def setting(name):
    with connection.cursor() as cursor:
        return cursor.execute(f"SHOW {name}").fetchone()[0]


def test_a_command_such_as_migrate_has_no_limits():
    assert {setting(name) for name in postgres.USUAL} == {"0"}
    assert connection.connection.answer_seconds is None


def test_long_work_may_pause_and_leaves_the_usual_limits_behind(as_a_server, listen):
    def pause(sender, **kwargs):
        if connection.in_atomic_block and sender in {Player, Challenge}:
            time.sleep(0.2)

    player = Player.objects.create()
    listen(post_save, pause)
    listen(post_delete, pause)
    for work in (lambda: delete_player(player), lambda: challenge_for(date(2027, 3, 1))):
        work()
        connection.close()
    assert (Player.objects.count(), Challenge.objects.count()) == (0, 1)
    for _ in range(connection.pool.get_stats()["pool_size"]):
        connection.close()
        assert setting("statement_timeout") == "5s"


def test_there_is_a_connection_for_every_thread_and_periodic_job():
    pools = [one for one in vars(threads).values() if isinstance(one, threads.Pool)]
    assert connection.pool.max_size >= sum(pool.threads for pool in pools) + 8
