import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import backups


class Command(BaseCommand):
    help = "Write the whole database to one file. It is safe while games are being played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            backups.write(sys.stdout.buffer)
            return
        path = Path(file)
        if path.exists():
            raise CommandError(f"{path} already exists. Choose another name.")
        try:
            # Only its owner may read it, and it appears whole or not at all.
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder) / path.name
                draft.touch(0o600)
                with draft.open("wb") as output:
                    backups.write(output)
                draft.rename(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {path}. It holds the site's secrets, so keep it private.")
