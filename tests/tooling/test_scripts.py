"""./scripts/run on machines that CI does not have, with a stand-in for their Python."""

import os
import shutil
import subprocess

import pytest

from tests.support.server import ROOT

# It logs its calls, and fails those that FAILS matches.
PYTHON = """#!/usr/bin/env bash
echo "$(basename "$0") $*" >>"$CALLS"
if [ "$2" = venv ]; then
  mkdir -p ".venv/$PROGRAMS"
  for name in python pip wordgame; do cp "$0" ".venv/$PROGRAMS/$name"; done
fi
[[ ! "$*" =~ $FAILS ]]
"""


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    python, calls = tmp_path / "python", tmp_path / "calls"
    python.write_text(PYTHON)
    python.chmod(0o700)

    def run(**machine):
        """What it says, and what it calls."""
        calls.write_text("")
        usual = {"PYTHON": str(python), "CALLS": str(calls), "PROGRAMS": "bin", "FAILS": "^$"}
        env = os.environ | usual | machine
        done = subprocess.run([tmp_path / "scripts/run"], env=env, capture_output=True, text=True)
        return done.stderr, calls.read_text()

    return run


@pytest.mark.parametrize(
    "machine", [{}, {"OSTYPE": "msys", "PROGRAMS": "Scripts"}], ids=["Unix", "Git Bash"]
)
def test_it_installs_the_pins_once(run, machine):
    assert run(**machine)[1].endswith("-r requirements.txt -e .\nwordgame serve\n")
    assert run(**machine) == ("", "wordgame serve\n")


def test_an_install_that_failed_is_tried_again(run):
    assert "wordgame serve" not in run(FAILS="pip install")[1]
    assert run()[1].endswith("-e .\nwordgame serve\n")


def test_an_old_python_is_refused_and_leaves_nothing_behind(run, tmp_path):
    assert "needs Python 3.11 or newer" in run(FAILS="version_info")[0]
    assert not (tmp_path / ".venv").exists()
