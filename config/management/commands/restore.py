from argparse import ArgumentParser, FileType
from typing import Any, BinaryIO

from django.core.management import BaseCommand

from config import backups


class Command(BaseCommand):
    help = "Fill the database from a file that `wordgame backup` wrote. Stop the servers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"), help="a backup, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="delete what the database has")
        parser.add_argument("--new-key", action="store_true", help="keep this site's secret key")

    def handle(self, *args: Any, file: BinaryIO, replace: bool, new_key: bool, **rest: Any) -> None:
        with file:
            backups.restore(file, replace=replace, new_key=new_key)
        self.stdout.write("Restored.")
