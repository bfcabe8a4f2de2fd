"""The Dockerfile's own steps, run by buildah. It needs root, buildah, debootstrap and `--image`.

No registry is asked for the base image. A minimal Debian with Debian's Python stands in for it.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.players import Match, RemotePlayer
from tests.support.server import ROOT
from tests.support.services import free_port, is_listening, wait_until

BASE = "docker.io/library/python:3.11-slim"
PYTHON = "python3,python3-venv,python-is-python3,ca-certificates"
AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


@pytest.fixture
def buildah(tmp_path):
    storage = ("--root", tmp_path / "images", "--runroot", tmp_path / "state")
    yield ("buildah", *storage, "--storage-driver", "vfs")
    shutil.rmtree(tmp_path / "images", ignore_errors=True)


def make_stand_in(buildah):
    container = run(*buildah, "from", "scratch")
    root = run(*buildah, "mount", container)
    run("debootstrap", "--variant=minbase", f"--include={PYTHON}", "bookworm", root)
    shutil.copy(AUTHORITIES, root + AUTHORITIES)  # Its pip trusts whatever this machine's does.
    path = "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    run(*buildah, "config", "--env", path, "--env", f"PIP_CERT={AUTHORITIES}", container)
    run(*buildah, "commit", "--rm", container, BASE)


@pytest.mark.timeout(1500)
def test_the_image_builds_and_plays_a_game_as_its_own_user(buildah, tmp_path):
    make_stand_in(buildah)
    run(*buildah, "bud", "--isolation", "chroot", "--pull-never", "--tag", "wordgame", ROOT)
    config = json.loads(run(*buildah, "inspect", "--type", "image", "wordgame"))["OCIv1"]["config"]
    container = run(*buildah, "from", "--pull-never", "wordgame")
    inside = (*buildah, "run", "--isolation", "chroot", container, "--")
    assert run(*inside, "stat", "--format=%U", "/data/static") == "wordgame"

    port, log = free_port(), tmp_path / "log"
    command = (*inside, *config["Cmd"], "--host", "127.0.0.1", "--port", str(port))
    with log.open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        wait_until(lambda: server.poll() is not None or "is at" in log.read_text(), "the image")
        assert server.poll() is None, log.read_text()
        wait_until(lambda: is_listening(port), "its port")
        url = f"http://127.0.0.1:{port}"
        match = Match(RemotePlayer(url), RemotePlayer(url))
        with match.first.socket(match.code) as socket:
            view = socket.ask("guess", word=match.second_secret, number=1)["view"]
        assert view["result"]["winner"] == "you"
        pages = [match.first.get(f"/g/{match.code}{page}") for page in ("", "/review")]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', page.text)}
        assert any("/bundles/" in path for path in files)
        assert {reply.status_code for reply in [*pages, *map(match.first.get, files)]} == {200}
        data = Path(run(*buildah, "mount", container)) / "data"
        assert (data / "wordgame.sqlite3").stat().st_uid == 10001
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()
    assert "Traceback" not in log.read_text()
