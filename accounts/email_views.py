"""Those of allauth's pages that are corrected to say what is true of their mail."""

from typing import Any

from allauth.account import views as allauth_views
from django.contrib import messages
from django.http import Http404, HttpRequest
from django.shortcuts import redirect

from accounts import addresses, limits, mail


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # It would put a new address in the old one's place, with no link opened.
        if "action_primary" in request.POST:
            return redirect("account_email")
        if "action_send" in request.POST:
            email = request.POST.get("email", "")
            if notice := limits.cooldown_notice(request, self.request.user, email):
                messages.info(request, notice)
            if notice or not mail.can_send():
                return redirect("account_email")
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {
            "current_emailaddress": addresses.current(self.request.user),
            "new_emailaddress": addresses.pending(self.request.user),
        }


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # The link was used while this page was open.
            return self.get(*args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        rivals = addresses.rivals(self.object.email_address) if self.object else []
        return super().get_context_data(**kwargs) | {"rivals": rivals}


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        if not mail.can_send():
            return self.form_invalid(form)
        response = super().form_valid(form)
        if not mail.failed(self.request):
            return response
        limits.forget("reset_password", form.cleaned_data["email"])
        return self.form_invalid(form)
