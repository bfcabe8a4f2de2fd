from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts import addresses
from accounts.models import User


class AddressBackend(ModelBackend):
    """Signs in whoever types an email address in place of their username.

    Stored sessions name this class by its path, and would end if it moved.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if not (username and password and "@" in username):
            return None
        users = addresses.accounts_at(username)
        if not users:
            make_password(password)  # An unknown address takes as long as a known one.
        # A closed account is found too, so that allauth can say so. It gets no session.
        users.sort(key=lambda user: not user.is_active)
        return next((user for user in users if user.check_password(password)), None)
