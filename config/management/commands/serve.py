import gc
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import ifaddr
import prometheus_client
from django.conf import settings
from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse
from redis import RedisError

from alerts.push.webpush import contact_warning
from common.postgres import limit_waits
from config import environment as env
from config.cli import require_migrated
from config.database_lock import TAKEN, claim_database
from config.static_files import prepare_static_files
from hosting.models import Closure

EVERY_INTERFACE = {"0.0.0.0", "::"}
MOST_FILES = 65536


class Command(BaseCommand):
    help = "Migrate the database, then serve the game on Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-migrate", action="store_true", help="for one server of several")
        parser.add_argument("--metrics-host", default="127.0.0.1")
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics here")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if options["metrics_port"] is not None:
            _check_free(options["metrics_host"], options["metrics_port"], "--metrics-")
            prometheus_client.start_http_server(options["metrics_port"], options["metrics_host"])
        _check_free(host, port, "--")
        _allow_many_sockets()
        self._prepare_storage(migrate=not options["no_migrate"])
        prepare_static_files()
        if warning := contact_warning():
            self.stderr.write(warning)
        hosts = _own_addresses() if host in EVERY_INTERFACE else [host]
        hosts = [f"[{name}]" if ":" in name else name for name in hosts]
        settings.ALLOWED_HOSTS += [*hosts, socket.gethostname(), f"{socket.gethostname()}.local"]

        # Both read settings that were only just made final.
        from config.asgi import application
        from config.server import GameServer

        def announce() -> None:
            # With HTTPS, the server's own address is no use in a browser.
            way = f"{settings.PUBLIC_ORIGIN}/, through a proxy to " if settings.HTTPS_ONLY else ""
            for name in hosts:
                self.stdout.write(f"{settings.SITE_NAME} is at {way}http://{name}:{port}/")
            self.stdout.flush()

        reverse("home")  # That imports every view, which a returning crowd should not wait for.
        # Every socket waits while garbage is collected. Among 10,000, a full collection takes a
        # second, so those are made rare, and the others small.
        gc.collect()
        gc.freeze()
        gc.set_threshold(2000, 5, 200)
        # A move gives the interpreter up at each query, and would wait 5 ms for it behind a review.
        sys.setswitchinterval(0.001)
        GameServer(application, host, port, announce).run()

    def _prepare_storage(self, *, migrate: bool) -> None:
        if not claim_database(shared=bool(settings.REDIS_URL)):
            raise CommandError(TAKEN)
        if migrate:
            call_command("migrate", interactive=False, verbosity=0)
        else:
            require_migrated()
        _stay_closed()
        connection.close()
        limit_waits()
        try:
            cache.get("health")
        except RedisError as error:
            self.stderr.write(f"Cannot reach REDIS_URL, so pages will poll until it can: {error}")


def _stay_closed() -> None:
    """A forgotten setting must not open a site. The mark is in the database, so backups have it."""
    if settings.BY_INVITATION:
        Closure.objects.get_or_create(pk=1)
    elif not env.text("WORDGAME_ACCESS") and Closure.objects.exists():
        raise CommandError(
            "This site has been by invitation, so set WORDGAME_ACCESS to `invited` or `open`, "
            "and check that its other settings are not missing too."
        )


def _check_free(host: str, port: int, prefix: str) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. "
            f"Choose another {prefix}host or {prefix}port."
        ) from None


def _allow_many_sockets() -> None:
    """Each is an open file, and a process usually starts with a limit of 1,024 or less."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if most == resource.RLIM_INFINITY else min(most, MOST_FILES)
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _own_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [address for address in addresses if isinstance(address, str)]
