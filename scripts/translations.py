"""Brings the catalogues in `locale` up to date with the source, and compiles them.

It needs GNU gettext's programs. What it writes is committed, so that running the game needs none.
"""

import argparse
import gettext
import json
import subprocess
from collections.abc import Iterator
from contextlib import chdir
from functools import reduce
from pathlib import Path
from shutil import copytree, ignore_patterns, rmtree
from tempfile import TemporaryDirectory

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.test import override_settings
from django.utils.translation import to_language

ROOT = Path(__file__).resolve().parents[1]
LOCALE, MESSAGES, BUNDLES = ROOT / "locale", ROOT / "static/messages", ROOT / "static/bundles"
# Pages and the server's own messages, then those of the scripts.
DOMAINS = ("django", "djangojs")
_NOT_SOURCE = ".* benchmarks bundles locale node_modules scripts tests".split()
_PAGE_BUNDLES = ("invite", "lists", "offline", "race-screen", "room", "site")
_LAYOUT = ["--add-location=file", "--no-wrap"]


def extract(folder: Path) -> None:
    """Write a template of each domain's messages into a folder."""
    if not settings.configured:
        settings.configure()
    # makemessages deletes the templates in LOCALE_PATHS, which a test's settings would name.
    with TemporaryDirectory() as copy, chdir(copy), override_settings(LOCALE_PATHS=[]):
        # makemessages writes beside the source, where a test that is running might find its files.
        copytree(ROOT, copy, ignore=ignore_patterns(*_NOT_SOURCE, "*.tsv"), dirs_exist_ok=True)
        rmtree(MESSAGES.relative_to(ROOT))  # Not by its name, which folders of templates share.
        Path("locale").mkdir()
        for domain in DOMAINS:
            call_command(makemessages.Command(), "-len", "-v0", f"-d{domain}", *_LAYOUT)
            text = Path(f"locale/en/LC_MESSAGES/{domain}.po").read_text("utf-8")
            header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
            (folder / f"{domain}.pot").write_text(header + text.partition("\n\n")[2], "utf-8")


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def script_catalogues(catalogue: Catalog) -> Iterator[tuple[str, str]]:
    """Each bundle's name, and a script with only the messages that it has."""
    gettext.c2py(catalogue.plural_expr)  # It refuses anything but arithmetic.
    for name in _PAGE_BUNDLES:
        bundle = (BUNDLES / f"{name}.js").read_text("utf-8")
        used = [one for one in catalogue if one.id and _is_translated(one) and _is_in(bundle, one)]
        messages = {_key(message): message.string for message in used}
        if len(messages) < len(used):
            raise ValueError(f"Two messages of {name}.js have the same key. Reword the newer one.")
        table = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
        yield name, f"self.catalogue={{plural:n=>{catalogue.plural_expr},messages:{table}}}\n"


def _english(message: Message) -> str:
    return message.id if isinstance(message.id, str) else message.id[0]


def _key(message: Message) -> int:
    """A hash, as static/js/lib/translation.js makes it."""
    text = f"{message.context}\x04{_english(message)}" if message.context else _english(message)
    return reduce(lambda key, sign: (key * 31 + ord(sign)) % 2**32, text, 0)


def _is_translated(message: Message) -> bool:
    return bool(message.string) and all(message.string or ()) and not message.fuzzy


def _is_in(bundle: str, message: Message) -> bool:
    return any(f"{quote}{_english(message)}{quote}" in bundle for quote in "\"'`")


def update(folder: Path) -> None:
    """One language's catalogues, and all that is made from them."""
    (folder / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    for domain in DOMAINS:
        po, template = folder / f"LC_MESSAGES/{domain}.po", LOCALE / f"{domain}.pot"
        if not po.exists():
            _run(
                "msginit", "--no-translator", "-l", f"{folder.name}.UTF-8", "-i", template, "-o", po
            )
        _run("msgmerge", "-q", "--previous", *_LAYOUT, "-o", po, po, template)
        _run("msgattrib", "--no-obsolete", *_LAYOUT, "-o", po, po)
    messages = folder / "LC_MESSAGES"
    _run("msgfmt", "--check-format", "-o", messages / "django.mo", messages / "django.po")
    scripts = MESSAGES / to_language(folder.name)
    scripts.mkdir(parents=True, exist_ok=True)
    for name, script in script_catalogues(read(messages / "djangojs.po")):
        (scripts / f"{name}.js").write_text(script, "utf-8")


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="Such as it or pt_PT. A new one is started.")
    named = parser.parse_args().languages
    extract(LOCALE)
    for folder in [LOCALE / code for code in named] or sorted(LOCALE.glob("*/")):
        update(folder)


if __name__ == "__main__":
    main()
