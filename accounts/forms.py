"""allauth's forms in the site's own words, and the form for a new username."""

from typing import Any
from urllib.parse import quote

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as social_forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import CharField, Form, TextInput
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext_lazy

from accounts import addresses, limits, mail
from accounts.adapter import next_url
from accounts.models import User

PASSWORD_HELP = gettext_lazy("At least 8 characters, and hard to guess.")
PASSWORDS_DIFFER = gettext_lazy("The two passwords are not the same.")
FIELD_ERRORS = {
    "required": gettext_lazy("Please fill this in."),
    "invalid_choice": gettext_lazy("That account is no longer connected."),
    "min_length": ngettext_lazy(
        "Use at least %(limit_value)d character.",
        "Use at least %(limit_value)d characters.",
        "limit_value",
    ),
    "max_length": ngettext_lazy(
        "Use at most %(limit_value)d character.",
        "Use at most %(limit_value)d characters.",
        "limit_value",
    ),
    "null_characters_not_allowed": gettext_lazy("That has a character that we cannot use."),
}
NOT_AN_ADDRESS = gettext_lazy("That does not look like an email address.")
NO_MAIL = gettext_lazy(
    "This site does not send email, so an address is only another name to sign in with."
)
LABELS = {
    "username": gettext_lazy("Username"),
    "email": pgettext_lazy("label of an address", "Email"),
    "password": gettext_lazy("Password"),
    "oldpassword": gettext_lazy("Current password"),
    "password1": gettext_lazy("New password"),
    "password2": gettext_lazy("New password again"),
}


class _OwnWords(Form):
    """In place of allauth's labels and errors, and of placeholders that repeat the labels."""

    labels = LABELS

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.widget.attrs.pop("placeholder", None)
            field.error_messages = {**field.error_messages, **FIELD_ERRORS}
            if name == "email":
                field.error_messages["invalid"] = NOT_AN_ADDRESS
            elif name == "password1":
                field.help_text = PASSWORD_HELP
            elif name in {"password", "oldpassword"}:
                link = reverse("account_reset_password"), _("Forgot your password?")
                field.help_text = format_html('<a href="{}">{}</a>', *link)

    def clean(self) -> Any:
        first, second = (self.cleaned_data.get(name) for name in ("password1", "password2"))
        if first and second and first != second:
            self.add_error("password2", PASSWORDS_DIFFER)
        return super().clean()


class _Signup(_OwnWords):
    labels = LABELS | {"password1": LABELS["password"]}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not mail.can_send():
            email = self.fields["email"]
            email.label, email.required = _("Email (optional)"), False
            email.help_text = NO_MAIL

    def save(self, request: HttpRequest) -> Any:
        """The name can be taken between checking and saving, most often by the same form twice."""
        # Hashing is slow, and allauth would do it inside the transaction.
        password = make_password(self.cleaned_data.pop("password1", None))
        try:
            with transaction.atomic():
                user = super().save(request)  # type: ignore[misc]
                user.password = password
                user.save(update_fields=["password"])
                return user
        except IntegrityError:
            messages.info(request, _("That account has just been made. If it is yours, sign in."))
            query = {"next": url} if (url := next_url(request)) else None
            raise ImmediateHttpResponse(redirect(reverse("account_login", query=query))) from None


class SignupForm(_Signup, forms.SignupForm):  # type: ignore[misc]
    pass


class SocialSignupForm(_Signup, social_forms.SignupForm):  # type: ignore[misc]
    def sign_in_url(self) -> str:
        way_back = self.sociallogin.state.get("next")
        return reverse("account_login") + (f"?next={quote(way_back)}" if way_back else "")

    def earlier_accounts(self) -> list[str]:
        """Those at an address that the provider vouches for, so its owner may be told of them."""
        proven = [address for address in self.sociallogin.email_addresses if address.verified]
        return [user.username for one in proven for user in addresses.accounts_at(one.email)]


class DisconnectForm(_OwnWords, social_forms.DisconnectForm):  # type: ignore[misc]
    pass


class LoginForm(_OwnWords, forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = CharField(
            label=_("Username or email"),
            widget=TextInput({"autocomplete": "username", "autocapitalize": "none"}),
            error_messages=FIELD_ERRORS,
        )


class ReauthenticateForm(_OwnWords, forms.ReauthenticateForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_OwnWords, forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(_OwnWords, forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(_OwnWords, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class RenameForm(Form):
    username = CharField(
        label=gettext_lazy("New username"),
        min_length=settings.ACCOUNT_USERNAME_MIN_LENGTH,
        error_messages=FIELD_ERRORS,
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


class ChangeEmailForm(_OwnWords, forms.AddEmailForm):  # type: ignore[misc]
    labels = {"email": gettext_lazy("New email address")}

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if notice := limits.cooldown_notice(context.request, self.user, email):
            raise ValidationError(notice, code="cooldown")
        return email

    def save(self, request: HttpRequest) -> Any:
        address = addresses.begin_change(self.user, self.cleaned_data["email"])
        if not mail.can_send():  # No link could ever confirm it.
            addresses.keep_only(self.user, address.email)
            messages.success(
                request, _("Your address is now %(email)s.") % {"email": address.email}
            )
        elif limits.allow_link(request, address.email):
            address.send_confirmation(request)
            said = "account/messages/email_confirmation_sent.txt"
            get_adapter().add_message(request, messages.INFO, said, {"email": address.email})
        return address


class ResetPasswordForm(_OwnWords, forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        self.users = [user for user in addresses.accounts_at(email) if user.is_active]
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        if not self.users:
            mail.rehearse(request, "account/email/password_reset_key", self.cleaned_data["email"])
        return super().save(request, **kwargs)
