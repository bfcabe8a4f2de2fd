from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.names import tidy


class Command(BaseCommand):
    help = "Let an existing account judge chat reports in the admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--remove", action="store_true", help="take the role away instead")

    def handle(self, *args: Any, username: str, remove: bool, **options: Any) -> None:
        user = User.objects.filter(username__iexact=tidy(username)).first()
        if user is None:
            raise CommandError(f"No account is named {username!r}. They must sign up first.")
        group = Group.objects.get(name="Moderators")
        if remove:
            user.groups.remove(group)
        else:
            user.groups.add(group)
        user.is_staff = user.is_superuser or user.groups.exists() or user.user_permissions.exists()
        user.save(update_fields=["is_staff"])
        self.stdout.write(f"{user.username} is {'no longer' if remove else 'now'} a moderator.")
