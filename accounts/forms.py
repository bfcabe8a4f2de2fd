from typing import Any

from allauth.account import app_settings, forms
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core import context
from allauth.socialaccount import forms as social_forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import CharField, Form, TextInput
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from accounts import addresses, limits, mail
from accounts.models import User


class _RacingSignup(forms.BaseSignupForm):  # type: ignore[misc]
    def try_save(self, request: HttpRequest) -> Any:
        """The name can be taken between checking and saving, most often by the same form twice."""
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:
            messages.info(request, "That account has just been made. If it is yours, sign in.")
            return None, redirect(
                passthrough_next_redirect_url(request, reverse("account_login"), "next")
            )


class SignupForm(_RacingSignup, forms.SignupForm):  # type: ignore[misc]
    pass


class SocialSignupForm(_RacingSignup, social_forms.SignupForm):  # type: ignore[misc]
    pass


class RenameForm(Form):
    username = CharField(
        label="New username",
        min_length=app_settings.USERNAME_MIN_LENGTH,
        widget=TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # One's own name, in other capitals, is not taken.
        get_adapter().clean_username(name, shallow=name.lower() == self.user.username.lower())
        return name


def cooldown_notice(request: HttpRequest, email: str) -> str:
    """Why no link can go to this address yet, if none can. allauth skips it in silence."""
    seconds = limits.seconds_to_wait(request, "confirm_email", email.lower())
    if not seconds:
        return ""
    wait = limits.in_words(seconds)
    return f"That address was sent a link a moment ago. You can ask for another in {wait}."


class ChangeEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        if notice := cooldown_notice(context.request, email):
            raise ValidationError(notice, code="cooldown")
        return email

    def save(self, request: HttpRequest) -> Any:
        address = addresses.begin_change(self.user, self.cleaned_data["email"])
        send_verification_email_to_address(request, address)
        return address


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that an account is only changing to may be a typo, and so a stranger's."""
        email: str = super().clean_email()
        self.users: list[User] = [
            user for user in self.users if not addresses.is_pending(user, email)
        ]
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        if not self.users:
            mail.rehearse_reset(request, self.cleaned_data["email"])
        return super().save(request, **kwargs)
