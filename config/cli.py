"""The `wordgame` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        # Loaded here because Django hides a settings error behind "Unknown command".
        __import__("config.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"wordgame: {error}")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
