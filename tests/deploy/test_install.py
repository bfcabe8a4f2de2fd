"""The package, installed into an empty environment and run from another folder."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.players import Match, RemotePlayer
from tests.support.server import ROOT, Server


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.fixture
def source(tmp_path):
    """What .dockerignore lets into an image's build, which must be enough."""
    folder = tmp_path / "source"
    folder.mkdir()
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel_of(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=source)
    return next(source.glob("wordgame-*.whl"))


def git_url_of(source):
    shutil.copy(ROOT / ".gitignore", source)
    author = ["-c", "user.name=tests", "-c", "user.email=tests@example.com"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Source"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


class Installed(Server):
    def command(self, *arguments):
        return [self.folder / "environment/bin/wordgame", *arguments]


@pytest.mark.timeout(600)
@pytest.mark.parametrize("package_of", [wheel_of, git_url_of])
def test_it_plays_a_whole_game(tmp_path, source, package_of):
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile"]
    run(*pip, "--constraint", ROOT / "requirements.txt", package_of(source))
    shutil.rmtree(source)

    server = Installed(tmp_path, DATABASE_URL="", REDIS_URL="", PYTHONPATH="")
    server.working_folder = tmp_path
    with server:
        ada, ben = RemotePlayer(server.url), RemotePlayer(server.url)
        match = Match(ada, ben)
        with match.first.socket(match.code) as socket:
            view = socket.ask("guess", word=match.second_secret, number=1)["view"]
        assert view["result"]["winner"] == "you"

        code = ada.create("computer", level=3)["code"]
        ada.lock(code, "xylyl")
        assert len(ada.guess(code, "aalii")["opponent"]["guesses"]) == 1

        pages = [ada.get(f"/g/{match.code}{page}") for page in ("", "/review")]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', page.text)}
        assert {path.rpartition(".")[2] for path in files} >= {"css", "js", "woff2"}
        assert {reply.status_code for reply in [*pages, *map(ada.get, files)]} == {200}
    assert "Traceback" not in server.log
