import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.storage import CompressedStaticFilesStorage

from config.bundles import site_bundles, with_imports_in_place

# A comment with nothing else on its first or last line.
_COMMENT = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)\r?$", re.MULTILINE)


def without_comments(source: bytes) -> bytes:
    """Comments are a fifth of the scripts and styles as sent. Each line keeps its number.

    rJSmin would do more, but it changes the text of nested template literals.
    """
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class KnownAddresses(StaticFilesStorage):
    """A page names a dozen files, and their addresses never change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # type: ignore[method-assign]


class _Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def _save(self, name: str, content: "File[bytes]") -> str:
        folder = Path(name).parts[0]
        if folder == "css":
            content = ContentFile(with_imports_in_place(content.read().decode()).encode())
        if folder in {"bundles", "css", "js"}:
            content = ContentFile(without_comments(content.read()))
        return str(super()._save(name, content))


def prepare_static_files() -> None:
    """Bundle and compress this version's files, once. The folder appears whole or not at all."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG:
        return
    if not root.is_dir():
        _build(root)
    # Even if they were there, since another server may have made them after the settings were read.
    settings.WHITENOISE_USE_FINDERS = False


def _build(root: Path) -> None:
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    collect = collectstatic.Command()
    staging.chmod(0o755)  # A proxy may serve these, as another user.
    collect.storage = storage = _Storage(staging)
    built = site_bundles().build()
    bundles = [storage.save(name, ContentFile(text.encode())) for name, text in built.items()]
    list(storage.post_process(dict.fromkeys(bundles)))
    call_command(collect, interactive=False, verbosity=0, ignore_patterns=["admin"])
    # The admin's files are most of the bytes and few of the requests, so they are only copied.
    call_command(collect, interactive=False, verbosity=0, post_process=False)
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)
