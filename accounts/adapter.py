from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed
from allauth.core import context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from accounts import addresses, limits, mail, proof, renaming
from accounts.models import User
from accounts.pool import release_connection


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, mail_context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        mail_context = mail.with_own_links(context.request, mail_context)
        with mail.reporting_failure(context.request, template_prefix):
            super().send_mail(template_prefix, email, mail_context)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if mail.failed(request):
            limits.forget(request, "confirm_email", emailconfirmation.email_address.email)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """allauth would take confirming the current address for a change from the pending one."""
        is_current = email_address == addresses.current(email_address.user)
        if is_current and addresses.pending(email_address.user) and email_address.set_verified():
            email_confirmed.send(EmailAddress, request=request, email_address=email_address)
            messages.success(request, f"You have confirmed {email_address.email}.")
            return True
        return bool(super().confirm_email(request, email_address))

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """A stale page may offer to drop a pending address that has since become the only one."""
        return bool(email_address != addresses.current(email_address.user))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow)
        holder = None if shallow else renaming.holder_of(username)
        if holder and holder != getattr(context.request, "user", None):
            raise self.validation_error("username_taken")
        return username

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

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        request = context.request
        if not request.user.has_usable_password() and proof.is_fresh(request.session):
            return False
        return bool(super().is_reauthentication_required(app=app, **kwargs))

    def get_reauthentication_methods(self, user: User) -> Any:
        by_provider = {"id": "provider", "description": "Sign in again", "url": reverse("prove")}
        return super().get_reauthentication_methods(user) or [by_provider]

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # Not a URL at all.
            return False

    def add_message(self, request: Any, level: int, *args: Any, **kwargs: Any) -> None:
        says_sent = "account/messages/email_confirmation_sent.txt" in args
        if not (says_sent and mail.failed(request)):
            super().add_message(request, level, *args, **kwargs)


class SocialAccountAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        release_connection()
        return super().get_requests_session()

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """In the "redirect" process allauth asks the provider who this is, and signs nobody in."""
        if sociallogin.state.get("process") != AuthProcess.REDIRECT:
            return
        if sociallogin.is_existing and sociallogin.user == request.user:
            proof.record(request.session)
            messages.success(request, "Thank you. Nothing has changed yet: you can go ahead now.")
        else:
            provider = sociallogin.provider.name
            messages.error(request, f"That {provider} account is not the one you use here.")
