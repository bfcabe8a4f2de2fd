"""Rebuild the typeface files, home-screen icons and link pictures, and the parts of a result's.

Needs `npm ci`, Chromium on PATH and the project's `dev` extra.
"""

import shutil
import tempfile
from collections.abc import Iterable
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


def trim_typeface(source: Path, target: Path) -> None:
    """Every character is kept. Light weights and fractions are not, as no page uses them."""
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(
        name_IDs=["*"], layout_features=["ccmp", "kern", "locl", "mark", "tnum"]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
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
    marks = dict.fromkeys("banjo", "absent") | dict.fromkeys("clerk", "proven")
    clues = {word: COUNTS.clue(word, "clerk") for word in ("banjo", "baker", "clerk")}
    return "".join(
        row(word, (marks[c] for c in word), f'<span class="clue" data-count="{n}">{n}</span>')
        for word, n in clues.items()
    )


def colour_rows() -> str:
    return "".join(
        row(word, (MARKS[c] for c in str(COLOURS.show(Move(word, COLOURS.clue(word, "apple"))))))
        for word in ("crane", "paper", "apple")
    )


def riddle_rows() -> str:
    """In a quiz's picture, a solved board would be taken for the answer."""
    rows = {"guess": "elsewhere", "my": "", "word?": "placed"}
    return "".join(row(text, [mark] * len(text)) for text, mark in rows.items())


def link_page(first_line: str, second_line: str, rows: str) -> str:
    """It has no name, since each site has its own. A preview gives that beside the picture."""
    return f"""{STYLES}
    <body style="display:flex;align-items:center;justify-content:space-evenly;height:100vh">
      <div>
        <img src="{ICON}" width="84" style="display:block">
        <h1 style="font-size:66px;letter-spacing:-.04em;margin-top:36px">{first_line}<br>
          <span style="color:var(--you)">{second_line}</span></h1>
      </div>
      <div style="--tile:72px;display:grid;gap:10px">{rows}</div>"""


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
    space = '<div style="width:460px"></div>'
    return {
        "solved": (link_page("Found it!", "Can you beat it?", space), *LINK),
        "unsolved": (link_page("Here is my game.", "Your turn!", space), *LINK),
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
    trim_typeface(font, TYPEFACE)
    shutil.copyfile(FONT_PACKAGE / "LICENSE", STATIC / "fonts/OFL.txt")
    cyrillic = CYRILLIC_PACKAGE / "files/geologica-cyrillic-wght-normal.woff2"
    trim_typeface(cyrillic, STATIC / "fonts/geologica-cyrillic.woff2")
    shutil.copyfile(CYRILLIC_PACKAGE / "LICENSE", STATIC / "fonts/geologica-OFL.txt")
    pictures = [
        ("icon-192.png", icon_page(), 192, 192),
        ("icon-512.png", icon_page(), 512, 512),
        ("invite.png", link_page("Pick a secret word.", "Find theirs first.", count_rows()), *LINK),
        ("daily.png", link_page("One duel a day.", "The same for all.", count_rows()), *LINK),
        ("colours.png", link_page("One word a day.", "Six guesses.", colour_rows()), *LINK),
        ("duel.png", link_page("You are invited", "to a word duel.", count_rows()), *LINK),
        ("slow.png", link_page("A duel of words.", "Take your time.", count_rows()), *LINK),
        ("learn.png", link_page("One small clue.", "Learn it by playing.", count_rows()), *LINK),
        ("rules.png", link_page("How to play.", "Count the letters.", count_rows()), *LINK),
        ("race.png", link_page("One word for all.", "Race to find it.", count_rows()), *LINK),
        ("quiz.png", link_page("A word for you.", "Play any time.", riddle_rows()), *LINK),
        ("club.png", link_page("Play the dailies.", "Win the week.", colour_rows()), *LINK),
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
