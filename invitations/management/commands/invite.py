from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.utils import timezone

from invitations.models import Invitation

# Where `wordgame serve` listens unless it is told otherwise.
LOCAL_ORIGIN = "http://127.0.0.1:8000"
MOST_DAYS = 3650
FLAGS = {"label": "--label", "most_uses": "--uses"}


class Command(BaseCommand):
    help = "Print a link that lets people into a site that is by invitation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--label", default="", help="its name in the admin")
        parser.add_argument("--uses", type=int, help="how many may come in; by default, any number")
        parser.add_argument("--days", type=int, help="how long it works; by default, for good")
        parser.add_argument(
            "--friends", action="store_true", help="its players' own game links let friends in"
        )

    def handle(
        self, *args: Any, label: str, uses: int | None, days: int | None, **options: Any
    ) -> None:
        if days is not None and not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        invitation = Invitation(
            label=label.strip(),
            most_uses=uses,
            expires_at=timezone.now() + timedelta(days=days) if days else None,
            allows_friends=options["friends"],
        )
        try:
            invitation.clean_fields()
        except ValidationError as error:
            field, (problem, *_others) = next(iter(error.message_dict.items()))
            raise CommandError(f"{FLAGS[field]}: {problem}") from None
        _require_tables()
        invitation.save()
        self.stdout.write((settings.PUBLIC_ORIGIN or LOCAL_ORIGIN) + invitation.path)
        if not settings.BY_INVITATION:
            self.stderr.write(
                "This site is open, so the link only leads to its home page. "
                "WORDGAME_ACCESS=invited closes it."
            )
        elif not settings.PUBLIC_ORIGIN:
            self.stderr.write("For a link that other devices can open, set WORDGAME_URL.")


def _require_tables() -> None:
    """It may be run before the first start. An older site is left for its operator to upgrade."""
    if not connection.introspection.table_names():
        call_command("migrate", verbosity=0)
    elif Invitation._meta.db_table not in connection.introspection.table_names():
        raise CommandError("The database is out of date. Run `wordgame migrate` first.")
