"""The package, installed into an empty environment and run from another folder."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from solver.lexicon import current_lexicon
from solver.word_sets import languages, word_set
from tests.support.accounts import sign_up
from tests.support.catalogues import TRANSLATED, reads, said_in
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


def pinned(folder):
    return ROOT / "requirements.txt"


def oldest(folder):
    """The first release that each range in pyproject.toml admits."""
    ranges = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    floors = (re.match(r"([\w-]+).*?>=([\d.]+)", wanted).expand(r"\1==\2") for wanted in ranges)
    (folder / "oldest.txt").write_text("\n".join(floors))
    return folder / "oldest.txt"


class Installed(Server):
    def command(self, *arguments):
        return [self.folder / "environment/bin/wordgame", *arguments]


def check_the_files(environment):
    (site,) = environment.glob("lib/*/site-packages")
    for pattern in ("solver/data/*/*LICENSE.txt", "static/fonts/*OFL.txt"):
        installed = [*site.glob(pattern), *site.glob(f"config/{pattern}")]
        assert len(installed) == len(list(ROOT.glob(pattern))) > 0
    for pattern in ("locale/**/*.po*", "static/css/*", "static/js/*"):
        assert list(site.glob(f"config/{pattern}")) == []


def play_in(language, player):
    miss, secret = current_lexicon(word_set(language, 5)).everyday[:2]
    match = Match(player, RemotePlayer(player.url), (secret, secret), language=language)
    match.first.guess(match.code, miss)
    assert match.second.guess(match.code, secret)["result"]["winner"] == "you"
    assert player.post("/api/daily", {"language": language}).status_code == 201
    if language in TRANSLATED:
        reads(player, language)
        page = player.get(f"/g/{match.code}").text
        assert said_in(language, "How to play") in page
        messages = player.get(re.search(rf'"(/static/[^"]+/messages/{language}/[^"]+)"', page)[1])
        assert said_in(language, "Copied. Paste it anywhere.") in messages.text


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("package_of", "versions"), [(wheel_of, pinned), (git_url_of, oldest)])
def test_it_plays_in_every_language(tmp_path, source, package_of, versions):
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile"]
    run(
        *pip,
        "--only-binary=:all:",
        "--no-binary=http-ece",
        "--constraint",
        versions(tmp_path),
        package_of(source),
    )
    shutil.rmtree(source)
    check_the_files(environment)

    storage = {"DATABASE_URL": "", "REDIS_URL": ""} if versions is pinned else {}
    server = Installed(tmp_path, PYTHONPATH="", **storage)
    server.working_folder = tmp_path
    with server:
        ada, ben = RemotePlayer(server.url), RemotePlayer(server.url)
        assert sign_up(ada, "ada").status_code == 302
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

        for language in languages():
            play_in(language, ada)
    assert "Traceback" not in server.log
    if versions is oldest:
        worker = "from config.celery import app; app.connection().connect()"
        run(environment / "bin/python", "-c", worker, env=server.env, cwd=tmp_path)
