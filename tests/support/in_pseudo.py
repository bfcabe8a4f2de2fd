"""`tests.support.clocked`, with one more language for its pages: the pseudo-language."""

import runpy

from babel.messages.mofile import write_mo
from msgspec.structs import replace

from accounts import guest_names
from config import settings
from scripts.translations import script_catalogues
from tests.support.catalogues import PSEUDO, catalogue, in_greek_letters


def _write_catalogues():
    pages = settings.DATA_DIR / f"locale/{PSEUDO}/LC_MESSAGES"
    scripts = settings.STATIC_ROOT / f"messages/{PSEUDO}"
    if pages.exists():
        return
    for folder in (pages, scripts):
        folder.mkdir(parents=True)
    with (pages / "django.mo").open("wb") as file:
        write_mo(file, catalogue(PSEUDO, "django"))
    for name, script in script_catalogues(catalogue(PSEUDO, "djangojs")):
        (scripts / f"{name}.js").write_text(script)


if __name__ == "__main__":
    if settings.STATIC_ROOT.is_dir():
        _write_catalogues()
    settings.LOCALE_PATHS.append(settings.DATA_DIR / "locale")
    settings.LANGUAGES.append((PSEUDO, PSEUDO))
    names = guest_names.by_language()
    names[PSEUDO] = replace(names["en"], guest=in_greek_letters(names["en"].guest))
    runpy.run_module("tests.support.clocked", run_name="__main__")
