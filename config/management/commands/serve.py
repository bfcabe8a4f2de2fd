import shutil
import socket
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

import ifaddr
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError
from whitenoise.compress import Compressor

EVERY_INTERFACE = {"0.0.0.0", "::"}


class Command(BaseCommand):
    help = "Migrate the database, then serve the game on Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _check_free(host, port)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot reach the database: {error}") from None
        _prepare_static_files()
        hosts = _own_addresses() if host in EVERY_INTERFACE else [host]
        hosts = [f"[{name}]" if ":" in name else name for name in hosts]
        settings.ALLOWED_HOSTS += [*hosts, socket.gethostname(), f"{socket.gethostname()}.local"]

        # Importing Daphne installs Twisted's reactor, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from config.asgi import application

        def announce() -> None:
            for name in hosts:
                self.stdout.write(f"The Word Game is at http://{name}:{port}/")
            self.stdout.flush()

        # A frame a little over the limit gets an explanation; one far over ends the connection.
        frame_limit = settings.MAX_MESSAGE_BYTES * 8
        Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=frame_limit,
            websocket_max_frame_size=frame_limit,
            ready_callable=announce,
        ).run()


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another --host or --port."
        ) from None


def _own_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [address for address in addresses if isinstance(address, str)]


def _prepare_static_files() -> None:
    """Copy and compress this version's files once. The folder appears whole or not at all."""
    root = Path(settings.STATIC_ROOT)
    if settings.DEBUG or root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    staging = Path(tempfile.mkdtemp(dir=root.parent))
    compressor = Compressor(quiet=True)
    for finder in reversed(list(get_finders())):
        for name, storage in finder.list([]):
            target = staging / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            # The admin's files are most of the bytes and few of the requests.
            if not name.startswith("admin/") and compressor.should_compress(name):
                compressor.compress(str(target))
    with suppress(OSError):  # Another process got there first.
        staging.rename(root)
    shutil.rmtree(staging, ignore_errors=True)
    settings.WHITENOISE_USE_FINDERS = False
