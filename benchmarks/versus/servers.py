"""Two servers, this checkout's and then the baseline's, and how they compare."""

import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from tests.support.server import ROOT, Server

NO_LIMITS = {
    f"WORDGAME_LIMIT_{name}": "100000/minute"
    for name in ("GAMES", "COMMANDS", "ADDRESS_GAMES", "ADDRESS_GUESTS")
}


def check_out(commit: str, stack: ExitStack) -> Path:
    archive = subprocess.run(["git", "archive", commit, "--"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"{commit} is not a commit of this repository.")
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def serve(checkout: Path, stack: ExitStack) -> Any:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    server = Server(folder, "config.cli", **NO_LIMITS)
    server.working_folder = checkout
    return stack.enter_context(server)


def report(what: str, rounds: Sequence[Sequence[float]]) -> None:
    """Each round has the milliseconds of the two servers."""
    here, there = (median(costs) for costs in zip(*rounds, strict=True))
    ratios = sorted(ours / theirs for ours, theirs in rounds)
    print(
        f"{what}: {here:.2f} ms here, {there:.2f} ms in the baseline; "
        f"ratio {median(ratios):.3f} ({ratios[0]:.3f} to {ratios[-1]:.3f})",
        flush=True,
    )
