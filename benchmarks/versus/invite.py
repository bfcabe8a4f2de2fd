"""From opening an invite link to seeing a typed letter, on a slow phone with an empty cache."""

import shutil
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.versus.servers import report
from tests.support.browser.chromium import QUIET_FLAGS
from tests.support.players import RemotePlayer

ROUNDS = 7
CPU_SLOWDOWN = 4
# Both are called slow 4G. Each has the milliseconds added to a request, and kilobits a second.
NETWORKS = {"150 ms and 1.6 Mbit/s": (150, 1600), "563 ms and 1.44 Mbit/s": (562.5, 1440)}
# It presses a key on every frame, as an impatient guest would, until the letter shows.
TYPE_AT_ONCE = """
window.typed = new Promise((resolve) => {
  (function press() {
    if (document.querySelector("#room:not([hidden]) #draft")?.textContent.match(/q/i)) {
      return resolve(performance.now());
    }
    document.body?.dispatchEvent(new KeyboardEvent("keydown", { key: "q", bubbles: true }));
    requestAnimationFrame(press);
  })();
});
"""


def _milliseconds(browser: Browser, link: str, latency: float, kilobits: int) -> float:
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), kilobits * 1000 / 8)
        tools.send("Network.enable")
        tools.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds}
        )
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.add_init_script(TYPE_AT_ONCE)
        page.goto(link)
        return float(page.wait_for_function("window.typed", timeout=60_000).json_value())


def run(servers: list[Any]) -> None:
    links = [f"{one.url}/g/{RemotePlayer(one.url).create()['code']}" for one in servers]
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        for name, network in NETWORKS.items():
            rounds = [
                [_milliseconds(browser, link, *network) for link in links] for _ in range(ROUNDS)
            ]
            report(f"With {name}", rounds)
