"""An earlier commit's restart, by its own `crowd`: its server, its schema and its pages' rules."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings

from benchmarks.site import start_services
from benchmarks.versus.servers import check_out

# One round of steady moves is enough to warm its server up.
PROGRAM = """
import django
from django.core.management import call_command
django.setup()
call_command("migrate", verbosity=0)
from benchmarks.load import crowd
crowd.ROUNDS = 1
crowd.run({scale})
"""
SET_UP_SECONDS = 600
# It reports once its last moves are answered, a little after the last page is back.
REPORT_SECONDS = 10


def restart_seconds(commit: str, scale: float, limit: float) -> int | None:
    """Until all of its pages were back, or None if they were not back within the limit."""
    with ExitStack() as stack:
        checkout = check_out(commit, stack)
        (data := checkout / "data").mkdir(exist_ok=True)
        storage = start_services(stack) if settings.REDIS_URL else {}
        variables = os.environ | storage | {"WORDGAME_DATA_DIR": str(data)}
        return asyncio.run(_watch(checkout, variables, scale, limit))


async def _watch(
    checkout: Path, variables: dict[str, str], scale: float, limit: float
) -> int | None:
    command = [sys.executable, "-u", "-c", PROGRAM.format(scale=scale)]
    process = await asyncio.create_subprocess_exec(
        *command, cwd=checkout, env=variables, stdout=subprocess.PIPE, start_new_session=True
    )

    async def says(pattern: str) -> re.Match[str] | None:
        assert process.stdout
        async for line in process.stdout:
            print(f"  baseline: {line.decode()}", end="", flush=True)
            if found := re.search(pattern, line.decode()):
                return found
        return None

    try:
        # This line is its last before the restart.
        if await asyncio.wait_for(says(r"^From \d+ to"), SET_UP_SECONDS):
            clock = asyncio.get_running_loop().time
            end = clock() + limit
            with suppress(TimeoutError):
                async with asyncio.timeout_at(end + REPORT_SECONDS):
                    if found := await says(r"back after (\d+)"):
                        return int(found[1])
            if clock() >= end:
                return None
        sys.exit("The baseline failed, so there is nothing to compare with.")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # Its server too.
        await process.wait()
