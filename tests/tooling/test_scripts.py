"""./scripts/run on machines that CI does not have, with a stand-in for their Python."""

import os
import shutil
import subprocess

import pytest

from tests.support.server import ROOT

# It logs its calls, and has no ready-made release of what REFUSES matches.
PYTHON = """#!/usr/bin/env bash
echo "$(basename "$0") $*" >>"$CALLS"
if [ "$2" = venv ]; then
  mkdir -p ".venv/$PROGRAMS"
  for name in python pip wordgame; do cp "$0" ".venv/$PROGRAMS/$name"; done
fi
[[ ! "$*" =~ $REFUSES ]]
"""
PINNED = "--only-binary :all: --no-binary http-ece -r requirements.txt -e ."
NEWEST = "--only-binary :all: --no-binary http-ece -e ."


@pytest.mark.parametrize(
    ("programs", "refuses", "installs"),
    [
        ("Scripts", "^$", [PINNED]),
        ("bin", "ece -r", [PINNED, NEWEST]),
        ("bin", "only-binary", [PINNED, NEWEST, "-r requirements.txt -e ."]),
    ],
    ids=["Git Bash", "no wheel of a pin", "no wheel at all"],
)
def test_it_compiles_only_as_a_last_resort_and_installs_once(tmp_path, programs, refuses, installs):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    python, calls = tmp_path / "python", tmp_path / "calls"
    python.write_text(PYTHON)
    python.chmod(0o700)
    machine = {"PYTHON": str(python), "CALLS": str(calls), "PROGRAMS": programs, "REFUSES": refuses}
    for _ in range(2):
        subprocess.run([tmp_path / "scripts/run"], env=os.environ | machine, check=True)
    lines = calls.read_text().splitlines()
    assert [line.partition("check ")[2] for line in lines if "pip install" in line] == installs
    assert lines[-2:] == ["wordgame serve"] * 2
