"""Statements that wait for the next round trip behave as if they had been sent."""

import os
from contextlib import suppress

import psycopg
import pytest
from django.db import DataError, IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.room import sql

pytestmark = pytest.mark.django_db(transaction=True)


def set_version(version):
    sql.run("UPDATE games_game SET version = %s", [version])


def stored_version():
    return Game.objects.get().version


def test_a_later_read_sees_a_write_and_the_commit_keeps_it(match):
    with transaction.atomic():
        with CaptureQueriesContext(connection) as queries:
            set_version(50)
        assert (len(queries), stored_version()) == (0, 50)
        set_version(51)
        assert [game.version for game in Game.objects.iterator()] == [51]
        set_version(52)
    assert stored_version() == 52


def test_a_rollback_drops_only_what_it_should(match):
    with transaction.atomic():
        set_version(50)
        with suppress(ZeroDivisionError), transaction.atomic():
            set_version(51)
            raise ZeroDivisionError
    with suppress(ZeroDivisionError), transaction.atomic():
        set_version(52)
        raise ZeroDivisionError
    with transaction.atomic():
        assert stored_version() == 50


def test_a_query_that_cannot_be_sent_does_not_leave_half_a_transaction(match):
    before = stored_version()
    with transaction.atomic():
        set_version(50)
        with pytest.raises(DataError):
            Game.objects.filter(code="\0").exists()
        with pytest.raises(transaction.TransactionManagementError):
            Game.objects.update(version=51)
    assert stored_version() == before


def test_a_write_that_fails_at_the_commit_keeps_nothing_and_announces_nothing(match):
    before, announced = stored_version(), []
    with pytest.raises(IntegrityError), transaction.atomic():  # noqa: PT012
        set_version(50)
        sql.run('UPDATE games_seat SET "index" = %s', [2])
        transaction.on_commit(lambda: announced.append(True))
    assert (stored_version(), announced) == (before, [])


def test_connections_that_the_server_closed_are_not_handed_out(match):
    connection.close()
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        ended = admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [connection.settings_dict["NAME"]],
        )
        assert ended.rowcount > 0
    assert match.first.guess(match.code, "crane")["your_turn"] is False
