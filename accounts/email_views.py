"""allauth's two pages that send mail on request, made to say what became of it."""

from typing import Any

from allauth.account import views
from django.contrib import messages
from django.http import HttpRequest

from accounts import addresses, limits, mail
from accounts.forms import cooldown_notice


class EmailView(views.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        email = request.POST.get("email", "")
        if "action_send" in request.POST and (notice := cooldown_notice(request, email)):
            messages.info(request, notice)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {
            "current_emailaddress": addresses.current(self.request.user),
            "new_emailaddress": addresses.pending(self.request.user),
        }


class PasswordResetView(views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if not mail.failed(self.request):
            return response
        limits.forget(self.request, "reset_password", form.cleaned_data["email"])
        return self.form_invalid(form)
