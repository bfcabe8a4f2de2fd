"""The `wordgame` command."""

import os
import sys
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import OperationalError


def main() -> None:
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
    except OperationalError as error:
        sys.exit(f"wordgame: Cannot use the database: {error}")


def is_migrated() -> bool:
    try:
        call_command("migrate", "--check", verbosity=0)
    except SystemExit:
        return False
    return True


def require_migrated() -> None:
    if not is_migrated():
        raise CommandError("The database is empty or out of date. Run `wordgame migrate` first.")


if __name__ == "__main__":
    main()
