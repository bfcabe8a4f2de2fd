"""What each release left behind, and how today's answers are compared with its own."""

import gzip
import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.server import ROOT

RECORDINGS = ROOT / "tests/releases"
FORMATS = sorted(path.name for path in RECORDINGS.glob("format_*"))
KEY = {"WORDGAME_SECRET_KEY": "the key of the recorded site"}


def read(release, name):
    return gzip.decompress((RECORDINGS / release / f"{name}.gz").read_bytes())


def read_json(release, name):
    return json.loads((RECORDINGS / release / f"{name}.json").read_text("utf-8"))


@cache
def surface_of(checkout):
    # Settings under which every variable is read and every module loads. Nothing is contacted.
    environment = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "REDIS_URL": "redis://127.0.0.1:1/0",
        "WORDGAME_PROXY_COUNT": "1",
        "WORDGAME_URL": "https://words.example.com",
    }
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, Path(__file__).with_name("surface.py")],
            cwd=checkout,
            env=environment | {"WORDGAME_DATA_DIR": folder},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def differences(then, now, place=""):
    """Where `now` lacks or changes something of `then`. Fields and offers may be added."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            if name in now:
                yield from differences(value, now[name], f"{place}/{name}")
            else:
                yield f"{place}/{name} is gone"
    elif place.endswith("/can"):
        yield from (f"{place} lacks {command}" for command in then if command not in now)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}/{number}")
    elif then != now:
        yield f"{place} was {then!r} and is {now!r}"
