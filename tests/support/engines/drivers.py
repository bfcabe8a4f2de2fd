"""Starts Firefox or WebKit, and carries WebDriver's commands to it.

Each launcher yields `send(command, **parameters)`, where a command is a key of `ROUTES`.
"""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.support.services import free_port, is_listening, wait_until

# Marionette's name for each command, and its route in W3C WebDriver.
ROUTES = {
    "Navigate": "POST url",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "SetWindowRect": "POST window/rect",
    "TakeScreenshot": "GET screenshot",
}
ANSWER_SECONDS = 90
LAUNCH_SECONDS = 30

# Marionette switches much of this off itself, but only once Firefox has started.
FIREFOX_OFF = """
    app.normandy.enabled app.update.auto browser.newtabpage.enabled browser.region.update.enabled
    browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
    browser.safebrowsing.phishing.enabled browser.search.update
    datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled
    dom.push.connection.enabled extensions.getAddons.cache.enabled extensions.update.enabled
    media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.proxy.allow_bypass network.proxy.failover_direct
    toolkit.telemetry.enabled
""".split()


class DriverError(Exception):
    pass


def missing(engine):
    """Why that browser cannot be started here, or nothing."""
    packages = {
        "firefox": {"firefox-esr": "firefox-esr"},
        "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"},
    }
    for program, package in packages[engine].items():
        if not shutil.which(program):
            return f"{program} is not installed (on Debian: apt-get install {package})"
    return ""


@contextmanager
def running(command, folder, pass_fds=(), **environment):
    """With `folder` as its home, and in a process group of its own, which ends with it."""
    basics = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder), "TZ": "UTC"}
    no_desktop = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    with (folder / "log").open("a") as log:
        process = subprocess.Popen(
            command,
            env=basics | no_desktop | environment,
            stdout=log,
            stderr=log,
            pass_fds=pass_fds,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_for_port(process, port, folder):
    def is_up():
        assert process.poll() is None, (folder / "log").read_text()
        return is_listening(port)

    wait_until(is_up, process.args[0], ANSWER_SECONDS)


@contextmanager
def dead_end():
    """A loopback port that refuses everything. As a proxy, it keeps a browser off the network."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


class Marionette:
    """Firefox's own transport for WebDriver: JSON, each message after its length and a colon."""

    def __init__(self, stream):
        self.stream = stream
        self.numbers = itertools.count()
        self._read()  # Its greeting.

    def _read(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        if not length:
            raise ConnectionError("Firefox hung up")
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, next(self.numbers), f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._read()
        if error:
            raise DriverError(error["message"])
        return result.get("value") if result else None


@contextmanager
def firefox(folder, scheme):
    port = free_port()
    with dead_end() as proxy:
        preferences = dict.fromkeys(FIREFOX_OFF, False) | {
            "marionette.port": port,
            "layout.css.prefers-color-scheme.content-override": ["dark", "light"].index(scheme),
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
            "network.dns.disabled": True,
            "network.trr.mode": 5,  # No DNS over HTTPS.
            "network.proxy.type": 1,  # As below. Loopback is never proxied.
            **dict.fromkeys(["network.proxy.http", "network.proxy.ssl"], "127.0.0.1"),
            **dict.fromkeys(["network.proxy.http_port", "network.proxy.ssl_port"], proxy),
        }
        lines = [
            f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("\n".join(lines))
        # Its toolbar would keep the window wider than a phone.
        (folder / "chrome").mkdir()
        (folder / "chrome/userChrome.css").write_text(":root { min-width: 0 !important }")
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
        with running(command, folder, MOZ_CRASHREPORTER_DISABLE="1") as process:
            wait_for_port(process, port, folder)
            with (
                socket.create_connection(("127.0.0.1", port), ANSWER_SECONDS) as connection,
                connection.makefile("rwb") as stream,
            ):
                marionette = Marionette(stream)
                marionette.send("NewSession")
                yield marionette.send


@contextmanager
def virtual_display(folder):
    """Xvfb finds a free display, and writes its number once it is ready."""
    reading, writing = os.pipe()
    # Without -noreset it restarts whenever its last client leaves, and WebKit may then never open.
    command = f"Xvfb -displayfd {writing} -screen 0 1400x1000x24 -nolisten tcp -noreset".split()
    with running(command, folder, pass_fds=[writing]) as process, os.fdopen(reading) as pipe:
        os.close(writing)
        number = pipe.readline().strip()
        assert number, (folder / "log").read_text()
        try:
            yield f":{number}"
        finally:
            process.terminate()  # So that it removes its socket.
            process.wait()


@contextmanager
def webkit(folder, scheme):
    """Now and then MiniBrowser never answers its driver. No page is open yet, so it is retried."""
    with ExitStack() as stack:
        for tries_left in (2, 1, 0):
            try:
                send = stack.enter_context(_webkit(folder / f"webkit-{tries_left}", scheme))
                break
            except httpx.ReadTimeout:
                if not tries_left:
                    raise
        yield send


@contextmanager
def _webkit(folder, scheme):
    port = free_port()
    theme = {"light": "Adwaita", "dark": "Adwaita:dark"}[scheme]
    # Its toolbar would keep the window wider than a phone.
    (folder / ".config/gtk-3.0").mkdir(parents=True)
    (folder / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    with (
        dead_end() as proxy,
        virtual_display(folder) as display,
        running(
            ["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"],
            folder,
            DISPLAY=display,
            GTK_THEME=theme,
        ) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):

        def call(method, path, body, seconds=ANSWER_SECONDS):
            body = body if method == "POST" else None
            response = client.request(method, path, json=body, timeout=seconds)
            value = response.json()["value"]
            if response.is_error:
                raise DriverError(value)
            return value

        def send(command, **parameters):
            method, route = ROUTES[command].split()
            return call(method, f"/session/{session}/{route}", parameters)

        wait_for_port(process, port, folder)
        proxies = dict.fromkeys(["httpProxy", "sslProxy"], f"127.0.0.1:{proxy}")
        # With no browser named, the driver starts its own MiniBrowser with --automation.
        wanted = {"proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"], **proxies}}
        asked = {"capabilities": {"alwaysMatch": wanted}}
        session = call("POST", "/session", asked, LAUNCH_SECONDS)["sessionId"]
        yield send


LAUNCHERS = {"firefox": firefox, "webkit": webkit}
