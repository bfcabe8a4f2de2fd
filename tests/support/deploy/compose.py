"""The services of docker-compose.yml as processes on loopback, behind the real Caddyfile."""

import os
import re
import secrets
import shlex
import shutil
import signal
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import yaml

from games.ops import outage
from tests.support.players import RemotePlayer
from tests.support.server import ROOT
from tests.support.services import Postgres, Redis, free_port, is_listening, wait_until

WEB = ("web1", "web2")
BARE_ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    "LANG": "C.UTF-8",
}


def compose_config(folder, variables):
    """What `docker-compose config` makes of the file, with these variables in .env."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{k}={value}\n" for k, value in variables.items()))
    command = ["docker-compose", "config"]
    return subprocess.run(command, cwd=folder, env=BARE_ENVIRONMENT, capture_output=True, text=True)


def required_variables(domain="words.example.com"):
    return {
        "WORDGAME_DOMAIN": domain,
        "WORDGAME_SECRET_KEY": secrets.token_hex(32),
        "POSTGRES_PASSWORD": secrets.token_hex(16),
        "WORDGAME_SMTP_URL": f"smtp://127.0.0.1:{free_port()}",
    }


class Deployment:
    """Only addresses differ from the file: each container's ports become free ones here."""

    def __init__(self, folder, **settings):
        self.folder, self.processes = folder, {}
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        www = {"WORDGAME_WWW_DOMAIN": f"www.localhost:{self.port}"}
        self.variables = required_variables(f"localhost:{self.port}") | www | settings
        config = compose_config(folder, self.variables)
        assert config.returncode == 0, config.stderr
        self.services = yaml.safe_load(config.stdout)["services"]
        self.ports = {name: {"8000": free_port(), "9100": free_port()} for name in WEB}

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres = Postgres(options=self._command("postgres")[1:])
            (self.folder / "postgres.log").symlink_to(f"{self.postgres.folder}/log")
            self.redis = Redis()
            for service in (self.postgres, self.redis):
                stack.callback(service.remove)
                service.start()
            stack.callback(lambda: [self.kill(name) for name in self.processes])
            assert self.run("migrate", shlex.join(self._command("migrate"))).returncode == 0
            self.start(*WEB, "worker", "beat", "proxy")
            authority = self.folder / "proxy/caddy/pki/authorities/local/root.crt"
            certificates = "proxy/caddy/certificates/*/*/*.json"
            wait_until(lambda: len(list(self.folder.glob(certificates))) == 2, "TLS")
            self.tls = ssl.create_default_context(cafile=authority)
            # The threaded websocket client can hang on the session tickets of TLS 1.3.
            self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
            wait_until(self.is_healthy, "the site")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *details):
        self._stack.close()

    def start(self, *names):
        caddy = ["caddy", "run", "--config", ROOT / "deploy/Caddyfile", "--adapter", "caddyfile"]
        for name in names:
            with (self.folder / f"{name}.log").open("a") as log:
                self.processes[name] = subprocess.Popen(
                    caddy if name == "proxy" else self._command(name),
                    **self._place(name),
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        for name in set(names) & set(WEB):
            wait_until(lambda name=name: is_listening(self.ports[name]["8000"]), name)

    def start_redis(self):
        self.redis.start()
        time.sleep(outage.REST_SECONDS)  # Servers leave it alone for this long after a failure.

    def stop(self, name):
        """As Docker does it. Returns the exit code."""
        self.processes[name].terminate()
        return self.processes[name].wait(10)

    def kill(self, name):
        with suppress(ProcessLookupError):
            os.killpg(self.processes[name].pid, signal.SIGKILL)
        self.processes[name].wait()

    def run(self, name, command, **options):
        """A shell command, as if in that service's container."""
        command = self._on_loopback(name, command)
        return subprocess.run(
            command, shell=True, **self._place(name), capture_output=True, **options
        )

    def shell(self, code):
        done = self.run("web1", f"wordgame shell -v0 -c {shlex.quote(code)}", text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def passes_health_check(self, name):
        command = self.services[name]["healthcheck"]["test"]
        command = command if isinstance(command, str) else command[1]
        return self.run(name, command.replace("$$", "$")).returncode == 0

    def is_healthy(self):
        with suppress(httpx.TransportError):
            answers = [self.direct(name, "/healthz") for name in WEB]
            answers.append(httpx.get(f"{self.url}/healthz", verify=self.tls, trust_env=False))
            return all(answer.status_code == 200 for answer in answers)

    def direct(self, name, path, port="8000"):
        address = f"http://127.0.0.1:{self.ports[name][port]}{path}"
        return httpx.get(address, trust_env=False, timeout=30)

    def metric(self, name, sample):
        found = re.search(rf"^{re.escape(sample)} (.*)", self.direct(name, "/", "9100").text, re.M)
        return float(found[1]) if found else 0

    def player(self, **options):
        return RemotePlayer(self.url, tls=self.tls, **options)

    def logs(self, prefix=""):
        return "".join(path.read_text() for path in self.folder.glob(f"{prefix}*.log"))

    def _command(self, name):
        words = self.services[name]["command"]
        words = shlex.split(words) if isinstance(words, str) else words
        return [self._on_loopback(name, word) for word in words]

    def _on_loopback(self, name, text):
        ports = self.ports.get(name, {})
        text = re.sub(r"\b(8000|9100)\b", lambda found: str(ports.get(found[0], found[0])), text)
        return text.replace("0.0.0.0", "127.0.0.1")

    def _mounts_static_files(self, name):
        wanted = "static:/srv/static:ro" if name == "proxy" else "static:/data/static:rw"
        return wanted in self.services[name].get("volumes", [])

    def _place(self, name):
        home = self.folder / name
        home.mkdir(exist_ok=True)
        addresses = {f"{web}:8000": f"127.0.0.1:{self.ports[web]['8000']}" for web in WEB} | {
            "postgres:5432/wordgame": f"127.0.0.1:{self.postgres.port}/postgres",
            "redis:6379": f"127.0.0.1:{self.redis.port}",
        }
        pattern = re.compile("|".join(addresses))
        environment = {
            key: pattern.sub(lambda found: addresses[found[0]], str(value))
            for key, value in self.services[name]["environment"].items()
        }
        for key in ("HOME", "WORDGAME_DATA_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
            environment[key] = str(home)
        if self._mounts_static_files(name) and not (home / "static").exists():
            (self.folder / "static").mkdir(exist_ok=True)
            (home / "static").symlink_to(self.folder / "static")
        environment["STATIC_PARENT"] = str(home)
        environment["PROXY_OPTIONS"] = f"http_port {self.plain_port}\ndefault_bind 127.0.0.1"
        return {"cwd": home, "env": BARE_ENVIRONMENT | environment}
