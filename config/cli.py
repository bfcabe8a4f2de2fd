"""The `wordgame` command."""

import os
import re
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import DatabaseError, OperationalError
from psycopg.errors import UndefinedColumn, UndefinedTable

NOT_MIGRATED = "The database is empty or out of date. Run `wordgame migrate` first."


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(version("wordgame"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, TextIOWrapper):
        # The system's own encoding, as in a pipe on Windows, may lack a language's letters.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        # Loaded here because Django hides a settings error behind "Unknown command".
        __import__("config.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"wordgame: {error}")
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        if _lacks_a_table_or_column(error):
            sys.exit(f"wordgame: {NOT_MIGRATED} ({str(error).splitlines()[0]})")
        if isinstance(error, OperationalError):
            sys.exit(f"wordgame: Cannot use the database: {error}")
        raise


def _lacks_a_table_or_column(error: DatabaseError) -> bool:
    """SQLite tells these from its other errors only in words."""
    in_sqlite = re.match("no such (table|column)|table .* has no column", str(error))
    return bool(in_sqlite) or isinstance(error.__cause__, UndefinedTable | UndefinedColumn)


def is_migrated() -> bool:
    try:
        call_command("migrate", "--check", verbosity=0)
    except SystemExit:
        return False
    return True


def require_migrated() -> None:
    if not is_migrated():
        raise CommandError(NOT_MIGRATED)


if __name__ == "__main__":
    main()
