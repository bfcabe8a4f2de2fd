import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from whitenoise.storage import CompressedStaticFilesStorage


def prepare_static_files() -> None:
    """Copy and compress this version's files once. The folder appears whole or not at all."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG or root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    collect = collectstatic.Command()
    collect.storage = CompressedStaticFilesStorage(staging)
    call_command(collect, interactive=False, verbosity=0, ignore_patterns=["admin"])
    # The admin's files are most of the bytes and few of the requests, so they are only copied.
    call_command(collect, interactive=False, verbosity=0, post_process=False)
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)
    settings.WHITENOISE_USE_FINDERS = False
