import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from accounts.pool import release_connection

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, mail_context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        release_connection()
        try:
            super().send_mail(template_prefix, email, mail_context)
        except OSError as error:
            logger.error("Could not send mail: %s", type(error).__name__)
            context.request.mail_failed = True
            messages.error(context.request, "We could not send you an email. Try again later.")

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as error:
            key = self._get_login_attempts_cache_key(request, **credentials)
            wait = limits.in_words(limits.seconds_to_wait(request, "login_failed", key))
            raise ValidationError(
                f"Too many wrong passwords. Try again in {wait}, or reset your password.",
                code=error.code,
            ) from None

    def lift_lock_out(self, request: HttpRequest, user: User) -> None:
        """Wrong passwords are counted against whatever was typed: the name, or an address."""
        emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        for login in (user.username, user.email, *emails):
            key = self._get_login_attempts_cache_key(request, username=login)
            limits.forget(request, "login_failed", key)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Not a URL at all.
            return False

    def add_message(self, request: Any, level: int, *args: Any, **kwargs: Any) -> None:
        if not getattr(request, "mail_failed", False):  # Or it would go on to say "sent".
            super().add_message(request, level, *args, **kwargs)
