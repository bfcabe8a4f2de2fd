"""Collects and compresses the static files as a server starts, so that there is no step to run."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.test import override_settings

_STORAGE = "whitenoise.storage.CompressedStaticFilesStorage"
# Pages load only static/bundles, which is built from these.
_SOURCES = ["css/*", "js/*"]


def prepare_static_files() -> None:
    """Once for each version. Without them, WhiteNoise serves the files uncompressed."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG:
        return
    if not root.is_dir():
        _collect(root)
    # Even if they were there, since another server may have made them after the settings were read.
    settings.WHITENOISE_USE_FINDERS = False


def _collect(root: Path) -> None:
    """Servers and a proxy may share the folder, so it appears whole or not at all."""
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    staging.chmod(0o755)  # The proxy may be another user.
    storage = {"BACKEND": _STORAGE, "OPTIONS": {"location": staging}}
    # collectstatic takes its destination only from the settings.
    with override_settings(STORAGES=settings.STORAGES | {"staticfiles": storage}):
        _collectstatic(ignore_patterns=[*_SOURCES, "admin"])
        # The admin's files are most of the bytes and few of the requests, so they are only copied.
        _collectstatic(ignore_patterns=_SOURCES, post_process=False)
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)


def _collectstatic(**options: object) -> None:
    call_command("collectstatic", interactive=False, verbosity=0, **options)
