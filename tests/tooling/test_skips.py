"""A missing browser or database must not pass for a green run in CI."""

import os
import subprocess
import sys

import pytest

from tests.support.server import ROOT

SKIPPING = """
import pytest

@pytest.mark.skip(reason="no database")
def test_marked(): ...

def test_called():
    pytest.skip("no browser")
"""


@pytest.mark.parametrize(
    ("ci", "status", "summary"), [("", 0, "2 skipped"), ("1", 1, "1 failed, 1 error")]
)
def test_a_skip_fails_in_ci_only(tmp_path, ci, status, summary):
    (tmp_path / "test_skipping.py").write_text(SKIPPING)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-rA", "-p", "tests.support.stack"],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, summary in done.stdout) == (status, True), done.stdout + done.stderr
    assert "no database" in done.stdout
    assert "no browser" in done.stdout
