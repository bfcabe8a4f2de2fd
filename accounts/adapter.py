"""Where the site departs from allauth's ways, and its own words for allauth's errors."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter, get_adapter
from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed
from allauth.core import context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, limits, mail, name_changes, passwords
from accounts.models import User
from accounts.players import has_fresh_proof, record_proof
from common.database import release_connection
from common.wording import SECOND, wait_in_words

_MISMATCH = gettext_lazy("That name and password do not match. Check both and try again.")
# Every error that our settings let a player meet. allauth's own are formal, or not translated.
ACCOUNT_ERRORS = {
    "duplicate_email": gettext_lazy("You have already given us that address."),
    "enter_current_password": gettext_lazy("That is not your current password."),
    "incorrect_password": gettext_lazy("That is not your password."),
    "invalid_login": _MISMATCH,
    "too_many_login_attempts": gettext_lazy("Too many tries. Wait a little, then try again."),
    "username_blacklisted": gettext_lazy("Choose a different username."),
    "username_password_mismatch": _MISMATCH,
    "username_taken": gettext_lazy("That username is taken. Try another."),
}
SOCIAL_ERRORS = {
    "no_password": gettext_lazy("That is your only way to sign in. Choose a password first.")
}
PASSWORD_ERRORS = {
    "password_too_short": gettext_lazy("Use at least 8 characters."),
    "password_too_common": gettext_lazy("That password is too easy to guess."),
}


def next_url(request: HttpRequest) -> str:
    """Where the page was asked to lead afterwards, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if url and get_adapter().is_safe_url(url) else ""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | ACCOUNT_ERRORS

    def send_mail(self, template_prefix: str, email: str, mail_context: dict[str, Any]) -> None:
        """Whoever has confirmed an address gets no mail that is meant for another account."""
        request = context.request
        if addresses.holder_of(email) not in {None, mail_context.get("user")}:
            mail.rehearse(request, template_prefix, email)
            return
        mail_context = mail.with_own_links(request, mail_context)
        with mail.reporting_failure(request, template_prefix):  # It must not undo a sign-up.
            with translation.override(mail.language_for(mail_context.get("user"))):
                message = self.render_mail(template_prefix, email, mail_context)
            mail.from_the_site(message).send()

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        """allauth's own fails without a request, and does not pass on whose account it is."""
        if email := email or addresses.email_of(user):
            self.send_mail(template_prefix, email, {"user": user, **(context or {})})

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        """At sign-up. allauth would claim to have sent what cannot go, or skip it in silence."""
        if not mail.can_send():
            return False
        notice = limits.cooldown_notice(request, email_address.user, email_address.email)
        if notice:
            messages.info(request, notice)
        return not notice

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Only the mail tells whether the address is taken, so only its owner finds out."""
        address = emailconfirmation.email_address
        user, email = address.user, address.email
        limits.count_link(request, user, email)
        if (holder := addresses.holder_of(email)) and holder != user:
            reset_url = reverse("account_reset_password")
            facts = {"user": holder, "asker": user, "password_reset_url": reset_url}
            self.send_mail("account/email/address_in_use", email, facts)
        else:
            link = self.get_email_confirmation_url(request, emailconfirmation)
            facts = {"user": user, "activate_url": link, "rivals": addresses.rivals(address)}
            self.send_mail("account/email/email_confirmation", email, facts | {"signup": signup})
        if mail.failed(request):
            limits.forget_link(user, email)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """allauth would take confirming the current address for a change from the pending one."""
        is_current = email_address == addresses.current(email_address.user)
        if is_current and addresses.pending(email_address.user) and email_address.set_verified():
            email_confirmed.send(EmailAddress, request=request, email_address=email_address)
            said = "account/messages/email_confirmed.txt"
            self.add_message(request, messages.SUCCESS, said, {"email": email_address.email})
            return True
        return bool(super().confirm_email(request, email_address))

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """A stale page may offer to drop a pending address that has since become the only one."""
        return bool(email_address != addresses.current(email_address.user))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow)
        holder = None if shallow else name_changes.holder_of(username)
        if holder and holder != getattr(context.request, "user", None):
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        try:
            return super().authenticate(request, **credentials)
        except ValidationError as error:  # The only one is for too many attempts.
            key = self._get_login_attempts_cache_key(request, **credentials)
            wait = wait_in_words(limits.seconds_to_wait(request, "login_failed", key) * SECOND)
            text = _("Too many wrong passwords. Try again in %(wait)s, or reset your password.")
            raise ValidationError(text % {"wait": wait}, code=error.code) from None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's own has the Host header in it, which would give each host name five tries."""
        return str(credentials.get("username") or credentials["email"]).lower()

    def clean_password(self, password: str, user: User | None = None) -> str:
        try:
            return str(super().clean_password(password, user))
        except ValidationError as errors:
            code = errors.error_list[0].code or ""
            raise ValidationError(PASSWORD_ERRORS[code], code=code) from None

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        passwords.follow_up(user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        if has_fresh_proof(context.request.session):
            return False
        return bool(super().is_reauthentication_required(app=app, **kwargs))

    def get_reauthentication_methods(self, user: User) -> Any:
        # No page shows the description.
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
    error_messages = DefaultSocialAccountAdapter.error_messages | SOCIAL_ERRORS

    def get_requests_session(self) -> Any:
        """Undocumented. Without it, a slow provider would hold connections that moves need."""
        release_connection()
        return super().get_requests_session()

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """In the "redirect" process allauth asks the provider who this is, and signs nobody in."""
        if sociallogin.state.get("process") != AuthProcess.REDIRECT:
            return
        if sociallogin.is_existing and sociallogin.user == request.user:
            record_proof(request.session)
            messages.success(
                request, _("Thank you. Nothing has changed yet: you can go ahead now.")
            )
        else:
            # Translators: the provider is Google or GitHub.
            text = _("That %(provider)s account is not the one you use here.")
            messages.error(request, text % {"provider": sociallogin.provider.name})
