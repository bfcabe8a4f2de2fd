import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise.compress import Compressor


def prepare_static_files() -> None:
    """Copy and compress this version's files once. The folder appears whole or not at all."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG or root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    compressor = Compressor(quiet=True)
    for finder in reversed(list(get_finders())):
        for name, storage in finder.list([]):
            target = staging / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            # The admin's files are most of the bytes and few of the requests.
            if not name.startswith("admin/") and compressor.should_compress(name):
                compressor.compress(str(target))
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)
    settings.WHITENOISE_USE_FINDERS = False
