"""The `wordgame` command, with a clock that a test can move by writing to a file."""

import atexit
import gc
import os
import sys
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.signals import request_started
from django.utils import timezone

from config.cli import main
from tests.support import dice, jitter, templates

real_now = timezone.now
offset_file = Path(os.environ["WORDGAME_DATA_DIR"]) / "clock_offset"


def shifted_now():
    return real_now() + timedelta(seconds=float(offset_file.read_text()))


def watch_templates(**details):
    """Not at the start, because setting Django up resets its loggers."""
    request_started.disconnect(watch_templates)
    templates.watch(partial(print, file=sys.stderr))


if __name__ == "__main__":
    # Collecting garbage is a quarter of a short command's time. `serve` sets its own threshold.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    timezone.now = shifted_now
    if "TEST_QUICK_PASSWORDS" in os.environ:
        PBKDF2PasswordHasher.iterations = 1
    jitter.install()
    request_started.connect(watch_templates)
    request_started.connect(lambda **_: dice.follow(offset_file.with_name("seed")), weak=False)
    main()
