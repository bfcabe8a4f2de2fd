"""The installed `wordgame` command, on SQLite."""

import os
import subprocess
import sys
from pathlib import Path


def wordgame(folder, *arguments, **settings):
    env = {k: v for k, v in os.environ.items() if k not in {"DATABASE_URL", "REDIS_URL"}}
    env |= {"WORDGAME_DATA_DIR": str(folder), **settings}
    program = Path(sys.executable).with_name("wordgame")
    return subprocess.run(
        [program, *arguments], env=env, cwd=folder, capture_output=True, text=True
    )
