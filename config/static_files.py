import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.storage import CompressedStaticFilesStorage

# A comment with nothing else on its first or last line.
_COMMENT = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)\r?$", re.MULTILINE)


def without_comments(source: bytes) -> bytes:
    """Comments are a fifth of the scripts and styles as sent. Each line keeps its number.

    rJSmin would do more, but it changes the text of nested template literals.
    """
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class _Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def _save(self, name: str, content: "File[bytes]") -> str:
        if Path(name).parts[0] in {"js", "css"}:
            content = ContentFile(without_comments(content.read()))
        return str(super()._save(name, content))


def prepare_static_files() -> None:
    """Copy and compress this version's files once. The folder appears whole or not at all."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG or root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    collect = collectstatic.Command()
    collect.storage = _Storage(staging)
    call_command(collect, interactive=False, verbosity=0, ignore_patterns=["admin"])
    # The admin's files are most of the bytes and few of the requests, so they are only copied.
    call_command(collect, interactive=False, verbosity=0, post_process=False)
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)
    settings.WHITENOISE_USE_FINDERS = False
