"""A set-up that cannot work is refused or shown, and a secure one is secure."""

import os
import resource
import sqlite3
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psycopg
import pytest
import trustme

from tests.support.metered import MeteredServer
from tests.support.players import RemotePlayer
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, free_port, is_listening, wait_until

EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture
def postgres():
    postgres = Postgres()
    postgres.start()
    yield postgres
    postgres.remove()


def refusal_of_a_second(server, **settings):
    command = server.command("serve", "--port", str(free_port()))
    done = subprocess.run(
        command, cwd=ROOT, env=server.env | settings, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    return done.stderr


def health_of(server):
    return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30).status_code


def test_a_second_server_on_one_data_folder_is_refused(tmp_path):
    server = Server(tmp_path, **EMBEDDED)
    with server:
        assert "already using this database" in refusal_of_a_second(server)
    with server:  # The first was killed, and has left nothing in the way.
        assert health_of(server) == 200


def test_a_second_server_on_postgresql_is_refused_even_after_it_restarts(tmp_path, postgres):
    with Server(tmp_path, DATABASE_URL=postgres.url, REDIS_URL="") as server:
        assert "REDIS_URL" in refusal_of_a_second(server)
        postgres.stop()
        postgres.start()
        with psycopg.connect(postgres.url, autocommit=True) as admin:
            wait_until(lambda: admin.execute(LOCKS).fetchone() == (1,), "the lock")
        with_redis = {"REDIS_URL": os.environ["REDIS_URL"]}
        assert "already using this database" in refusal_of_a_second(server, **with_redis)


def test_a_full_disk_is_unhealthy(linux, tmp_path):
    with Server(tmp_path, **EMBEDDED) as server:
        ada = RemotePlayer(server.url)
        ada.create()
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        size = (tmp_path / "wordgame.sqlite3-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, most))
        assert ada.post("/api/games", {"mode": "online"}).status_code == 503
        assert health_of(server) == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert health_of(server) == 200


def test_a_sqlite_that_another_program_has_locked_is_unhealthy(tmp_path):
    with Server(tmp_path, **EMBEDDED) as server:
        with closing(sqlite3.connect(tmp_path / "wordgame.sqlite3", timeout=30)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            # A move would wait for 20 seconds.
            assert httpx.get(f"{server.url}/healthz", trust_env=False, timeout=15).is_server_error
        wait_until(lambda: health_of(server) == 200, "the health check to pass")


def test_a_postgresql_that_can_be_read_but_not_written_is_unhealthy(tmp_path, postgres):
    with Server(tmp_path, DATABASE_URL=postgres.url, REDIS_URL="") as server:
        assert health_of(server) == 200
        with psycopg.connect(postgres.url, autocommit=True) as admin:
            admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            admin.execute("SELECT pg_reload_conf()")
        wait_until(lambda: health_of(server) == 503, "the health check to fail", 20)


@pytest.mark.parametrize(
    ("name", "trusted", "connects"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("other.example", True, False)],
)
def test_celery_checks_the_certificate_of_redis(tmp_path, name, trusted, connects):
    authority, port, pem = trustme.CA(), free_port(), tmp_path / "server.pem"
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    options = f"--port 0 --tls-port {port} --tls-cert-file {pem} --tls-key-file {pem}"
    command = ["redis-server", "--bind", "127.0.0.1", "--tls-auth-clients", "no", *options.split()]
    environment = {
        "REDIS_URL": f"rediss://127.0.0.1:{port}/0",
        ssl.get_default_verify_paths().openssl_cafile_env: str(tmp_path / "trusted.pem"),
    }
    code = "from config.celery import app; app.connection().ensure_connection(max_retries=0)"
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as redis:
        try:
            wait_until(lambda: is_listening(port), "Redis")
            done = subprocess.run(
                [sys.executable, "-c", code],
                cwd=ROOT,
                env=os.environ | environment,
                capture_output=True,
                text=True,
            )
        finally:
            redis.kill()
    assert (done.returncode == 0, "CERTIFICATE_VERIFY_FAILED" in done.stderr) == (
        connects,
        not connects,
    )


def test_while_postgresql_is_down_a_queue_is_answered_without_each_waiting(tmp_path, postgres):
    with MeteredServer(tmp_path, DATABASE_URL=postgres.url, REDIS_URL="") as server:
        ada = RemotePlayer(server.url)
        ada.create()
        postgres.stop()
        with ThreadPoolExecutor(40) as threads:
            statuses = set(threads.map(lambda _: ada.get("/api/me").status_code, range(40)))
        assert statuses == {503}
        assert server.outages() < 40  # The periodic jobs count a few of their own.
        assert server.log.count("Service Unavailable") <= 2
