import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import passwords
from accounts.models import User


class Command(changepassword.Command):
    help = "Change an account's password, sign it out everywhere and tell its owner."

    def handle(self, *args: Any, **options: Any) -> str | None:
        done = super().handle(*args, **options)
        user = User.objects.get(username=options["username"] or getpass.getuser())
        passwords.follow_up_for_staff(user)
        return done
