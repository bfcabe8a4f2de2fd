import shutil
import sys
from datetime import UTC, datetime, timedelta
from importlib import import_module

import hypothesis
import pytest
import time_machine
from django.apps import apps
from django.core.cache import cache
from django.db import connection, connections
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import translation

from games.live import downtime
from games.live.presence import Sighting
from games.models import Heartbeat, Seat
from games.ops import throttle
from games.room.sql import put_presence
from solver import lexicon
from solver.word_sets import CLASSIC
from tests.support import dice, templates
from tests.support.console import ServerWithConsole
from tests.support.players import LocalPlayer, Match, RemotePlayer
from tests.support.push import PushService
from tests.support.server import (
    QUICK_PASSWORDS,
    ROOMY_LIMITS,
    SECRET_KEY,
    migrated_postgres,
    migrated_sqlite,
)
from tests.support.services import wait_until

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Start from a copy of a migrated database. Each process already has its own place for one."""
    wanted = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(migrated_sqlite(), wanted["NAME"])
    else:
        wanted["TEMPLATE"] = migrated_postgres()


@pytest.fixture(scope="session")
def django_db_keepdb():
    return connection.vendor == "sqlite"  # Or Django would delete the copy.


@receiver(post_migrate, sender=apps.get_app_config("chat"))
def _restore_moderators(using, **details):
    """A test with real commits ends by emptying every table, and any test may come after it."""
    migration = import_module("chat.migrations.0002_moderators")
    migration.add_group(apps, connections[using].schema_editor())


@pytest.fixture(autouse=True)
def _clean_slate(settings, monkeypatch):
    monkeypatch.setattr(downtime, "_own", None)
    cache.clear()
    throttle.limiter.cache_clear()
    throttle.debts.clear()
    translation.deactivate()  # A request in this process leaves its language active.


@pytest.fixture(autouse=True)
def _one_day(request):
    """No test of the database meets midnight or a week's end by chance. Time still passes."""
    has_database = {"db", "transactional_db"} & {*request.fixturenames}
    if has_database or request.node.get_closest_marker("django_db"):
        with time_machine.travel(datetime(2027, 1, 2, 12, 10, tzinfo=UTC)):
            yield
    else:
        yield


@pytest.fixture(autouse=True)
def _seeded_luck(request):
    dice.load(request.node.nodeid)


@pytest.fixture(autouse=True)
def missing_variables():
    templates.watch((found := set()).add)
    yield found
    assert not found


@pytest.fixture
def linux():
    if sys.platform != "linux":
        pytest.skip("Only Linux shows and limits another process in this way")


@pytest.fixture
def ada(db):
    return LocalPlayer()


@pytest.fixture
def ben(db):
    return LocalPlayer()


@pytest.fixture
def eve(db):
    """An outsider."""
    return LocalPlayer()


@pytest.fixture
def match(ada, ben):
    return Match(ada, ben)


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller
        self.now = datetime.now(UTC)

    def set(self, moment):
        """Jump there, as if the server had been off in between."""
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        self.traveller.move_to(self.now)

    def jump(self, **duration):
        self.set((self.now + timedelta(**duration)).isoformat())

    def run(self, present=(), **duration):
        """Let time pass with the server up, and with a socket open for each (code, seat)."""
        downtime.beat()
        self.jump(**duration)
        Heartbeat.objects.filter(pk=downtime._own[0]).update(beat_at=self.now)
        downtime._own = (downtime._own[0], self.now)
        for code, index in present:
            seat = Seat.objects.get(game__code=code, index=index)
            put_presence({seat.pk: Sighting(self.now)}, downtime.this_server())


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="session")
def running_server(tmp_path_factory, push_service):
    settings = ROOMY_LIMITS | QUICK_PASSWORDS | {"WORDGAME_PUSH_HOSTS": push_service.host}
    settings["WORDGAME_SECRET_KEY"] = SECRET_KEY
    with ServerWithConsole(tmp_path_factory.mktemp("server"), **settings) as server:
        yield server


@pytest.fixture
def server(running_server, request):
    """The server that tests share. It must log no exception, and no missing variable."""
    # It tells the true time, and the dailies must not change under a test.
    wait_until(lambda: f"{datetime.now(UTC):%H:%M}" != "23:59", "midnight", seconds=70)
    # An earlier test's seek outlives its page, and would be paired with this one's.
    running_server.shell("Seek.objects.all().delete(); SlowSeek.objects.all().delete()")
    (running_server.folder / "seed").write_text(request.node.nodeid)
    logged_before = len(running_server.log)
    yield running_server
    running_server.set_clock(None)
    logged = running_server.log[logged_before:]
    assert "Traceback" not in logged
    assert not {line for line in logged.splitlines() if templates.LACKS in line}


@pytest.fixture
def remote_match(server):
    return Match(RemotePlayer(server.url), RemotePlayer(server.url))


@pytest.fixture
def retire(tmp_path, monkeypatch):
    """Delete words from the shipped lists, and start afresh as a restarted server would."""
    shutil.copytree(CLASSIC.folder, tmp_path / "en/5")
    for name in ("examples.toml", "written.toml"):
        shutil.copy(CLASSIC.language.folder / name, tmp_path / "en")
    monkeypatch.setattr("solver.word_sets.DATA_DIR", tmp_path)

    def remove(*words):
        path = CLASSIC.folder / "words.tsv"
        kept = [line for line in path.read_text().splitlines() if line.split()[0] not in words]
        path.write_text("\n".join(kept))
        lexicon.current_lexicon.cache_clear()

    yield remove
    lexicon.current_lexicon.cache_clear()


@pytest.fixture
def listen(request):
    """Connects a receiver to a signal until the test ends."""

    def connect(signal, receiver):
        signal.connect(receiver, weak=False)
        request.addfinalizer(lambda: signal.disconnect(receiver))

    return connect
