"""Rebuild the typeface files, home-screen icons and link pictures, and the parts of a result's.

Needs `npm ci`, Chromium on PATH and the project's `dev` extra.
"""

import shutil
import tempfile
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from sharing.pictures import PARTS, Pixels
from solver.clues import Move
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import LENGTHS

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "static"
FONT_PACKAGE = ROOT / "node_modules/@fontsource-variable/bricolage-grotesque"
CYRILLIC_PACKAGE = ROOT / "node_modules/@fontsource-variable/geologica"
TYPEFACE = STATIC / "fonts/bricolage-grotesque.woff2"
# As the `@font-face` rules in static/css/site/tokens.css have them.
WEIGHTS = 400, 800
CYRILLIC = [*range(0x400, 0x460), 0x490, 0x491, ord("№")]
FEATURES = ["ccmp", "kern", "mark", "tnum"]

STYLES = f'<link rel="stylesheet" href="{(STATIC / "bundles/site.css").as_uri()}">'
ICON = (STATIC / "img/icon.svg").as_uri()
# The width and height of the picture that a shared link shows.
LINK = 1200, 630
MARKS = {"g": "placed", "y": "elsewhere", "-": "missing"}
# The site does without its typeface if that is slow to load. A picture has to wait for it.
AWAIT_TYPEFACE = f"""async () => {{
    const [{{ family, weight }}] = document.fonts;
    const face = new FontFace(family, "url({TYPEFACE.as_uri()})", {{ weight }});
    document.fonts.add(await face.load());
}}"""


def trim_typeface(
    source: Path, target: Path, features: list[str], only: Sequence[int] = ()
) -> None:
    """Light weights and fractions are dropped, as no page uses them."""
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], layout_features=features))
    subsetter.populate(unicodes=only or font.getBestCmap())
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": WEIGHTS}).save(target)


def icon_page() -> str:
    # The margin keeps the mark inside the circle that Android may crop it to.
    return f'<body style="margin:9vw;background:#2b2540"><img src="{ICON}" style="width:82vw">'


def row(word: str, marks: Iterable[str], clue: str = "") -> str:
    marked = zip(word, marks, strict=True)
    tiles = "".join(f'<span class="tile" data-mark="{mark}">{c}</span>' for c, mark in marked)
    return f'<div class="row">{tiles}{clue}</div>'


def count_rows() -> str:
    marks = dict.fromkeys("virus", "absent") | dict.fromkeys("tempo", "proven")
    clues = {word: COUNTS.clue(word, "tempo") for word in ("virus", "metro", "tempo")}
    return "".join(
        row(word, (marks[c] for c in word), f'<span class="clue" data-count="{n}">{n}</span>')
        for word, n in clues.items()
    )


def colour_rows() -> str:
    return "".join(
        row(word, (MARKS[c] for c in str(COLOURS.show(Move(word, COLOURS.clue(word, "piano"))))))
        for word in ("hotel", "radio", "piano")
    )


def riddle_rows() -> str:
    """In a quiz's picture, a solved board would be taken for the answer."""
    return row("?????", (MARKS[c] for c in "gy-yg"))


def link_page(rows: str) -> str:
    """One for every site and language: a preview has the name and the sentences beside it.

    The words on its tiles are ones that many languages share.
    """
    return f"""{STYLES}
    <body style="display:flex;align-items:center;justify-content:space-evenly;height:100vh">
      <img src="{ICON}" width="260">
      <div style="--tile:104px;display:grid;justify-content:center;gap:14px;width:700px">
        {rows}
      </div>"""


def result_parts() -> dict[str, tuple[str, int, int]]:
    """What sharing/pictures.py pastes together, each with its width and height."""

    def part(html: str, size: int) -> tuple[str, int, int]:
        style = f"--tile:{size * 0.88}px;display:grid;place-items:center;height:100vh"
        return f'{STYLES}<body style="{style}">{html}', size, size

    def ring(text: object, count: int, length: int, style: str = "") -> tuple[str, int, int]:
        style = f"margin:0;--length:{length};{style}"
        clue = f'<span class="clue" data-count="{count}" style="{style}">{text}</span>'
        return part(clue, 100)

    green = "--side:var(--proven);color:var(--proven)"
    return {
        "backdrop": (link_page(""), *LINK),
        "more": ring("…", 0, 1, "--track:#0000"),
        **{f"found of {n}": ring("★", n, n, green) for n in LENGTHS},
        **{f"{count} of {n}": ring(count, count, n) for n in LENGTHS for count in range(n + 1)},
        **{
            c: part(f'<span class="tile" data-mark="{mark}"></span>', 72)
            for c, mark in MARKS.items()
        },
    }


def screenshot(page: Page, source: Path, html: str, width: int, height: int) -> bytes:
    source.write_text(f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8")
    page.set_viewport_size({"width": width, "height": height})
    page.goto(source.as_uri())
    if STYLES in html:
        page.evaluate(AWAIT_TYPEFACE)
    return page.screenshot()


def pixels(page: Page, source: Path, html: str, width: int, height: int) -> Pixels:
    png = BytesIO(screenshot(page, source, html, width, height))
    return np.asarray(Image.open(png).convert("RGB"))


def main() -> None:
    font = FONT_PACKAGE / "files/bricolage-grotesque-latin-wght-normal.woff2"
    trim_typeface(font, TYPEFACE, [*FEATURES, "locl"])
    shutil.copyfile(FONT_PACKAGE / "LICENSE", STATIC / "fonts/OFL.txt")
    cyrillic = CYRILLIC_PACKAGE / "files/geologica-cyrillic-wght-normal.woff2"
    # Its "locl" is the Bulgarian, Macedonian and Serbian shapes, which no page's `lang` asks for.
    trim_typeface(cyrillic, STATIC / "fonts/geologica-cyrillic.woff2", FEATURES, CYRILLIC)
    shutil.copyfile(CYRILLIC_PACKAGE / "LICENSE", STATIC / "fonts/geologica-OFL.txt")
    pictures = [
        ("icon-192.png", icon_page(), 192, 192),
        ("icon-512.png", icon_page(), 512, 512),
        ("counts.png", link_page(count_rows()), *LINK),
        ("colours.png", link_page(colour_rows()), *LINK),
        ("quiz.png", link_page(riddle_rows()), *LINK),
    ]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        source = Path(folder) / "picture.html"
        for name, html, width, height in pictures:
            (STATIC / "img" / name).write_bytes(screenshot(page, source, html, width, height))
        parts = {name: pixels(page, source, *part) for name, part in result_parts().items()}
    np.savez_compressed(PARTS, allow_pickle=False, **parts)


if __name__ == "__main__":
    main()
