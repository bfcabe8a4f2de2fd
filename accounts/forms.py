from typing import Any

from allauth.account import forms
from allauth.account.utils import passthrough_next_redirect_url
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse


class SignupForm(forms.SignupForm):  # type: ignore[misc]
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
