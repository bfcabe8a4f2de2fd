"""What each page weighs with an empty cache: in the baseline's English, and in every language."""

import shutil
from typing import Any

from django.conf import settings
from playwright.sync_api import Browser, sync_playwright

from benchmarks.site import judge
from tests.support.browser.chromium import QUIET_FLAGS
from tests.support.browser.weights import MOST_FOR_A_LANGUAGE, PAGES, set_up, weigh


def _weights(browser: Browser, url: str, page: str, languages: list[str]) -> list[int]:
    path, cookies = set_up(page, url)
    return [sum(size for _, size in weigh(browser, url, path, cookies, one)) for one in languages]


def run(servers: list[Any]) -> None:
    here, baseline = servers
    languages, bars = [*dict(settings.LANGUAGES)], {}
    print("KB", "baseline", *languages, sep=" | ")
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        for page in PAGES:
            [before] = _weights(browser, baseline.url, page, ["en"])
            english, *others = _weights(browser, here.url, page, languages)
            figures = (f"{size / 1000:.1f}" for size in (before, english, *others))
            print(page, *figures, sep=" | ", flush=True)
            bars[f"{page}, in English"] = english <= before
            bars[f"{page}, translated"] = max(others) <= english + MOST_FOR_A_LANGUAGE
    judge(bars)
