from datetime import timedelta
from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from allauth.socialaccount.admin import SocialAccountAdmin
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from accounts import addresses, admin_log, name_changes, passwords
from accounts.admin_bases import (
    LooksLogged,
    NameSearch,
    ReadOnlyAdmin,
    SuperusersOnlyAdmin,
    WithSteps,
)
from accounts.lifecycle import delete_player, lock_player
from accounts.models import FormerGuestName, FormerName, KarmaEntry, Player, User
from accounts.players import player_of
from accounts.signals import access_revoked, account_added


def _outranks(request: HttpRequest, user: User | None) -> bool:
    """Other staff than superusers look after plain players alone."""
    if user is None or request.user.is_superuser:
        return True
    has_rights = user.groups.exists() or user.user_permissions.exists()
    return not (user.is_superuser or user.is_staff or has_rights)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit)
        passwords.follow_up_for_staff(user)
        return user


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if "email" in self.changed_data and addresses.holder_of(email) not in {None, self.instance}:
            raise ValidationError("Another account has confirmed this address.", code="email_taken")
        return email


@admin.register(User)
class AccountAdmin(LooksLogged, NameSearch, WithSteps, UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    change_password_form = PasswordForm
    search_fields = [
        *UserAdmin.search_fields,
        "former_names__name",
        "player__former_guest_names__name",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=admin_log.FORMER_STAFF)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _outranks(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _outranks(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        rights = ["is_staff", "is_superuser", "groups", "user_permissions"]
        return [] if request.user.is_superuser else rights

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        link = path("<str:pk>/reset-link/", view, name="accounts_user_reset_link")
        return [link, *super().get_urls()]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Read-only rows, such as karma, go with their user and need no permission of their own.
        listing, counts, _permissions, protected = super().get_deleted_objects(objs, request)
        may_delete = all(self.has_delete_permission(request, user) for user in objs)
        return listing, counts, set() if may_delete else {"staff account"}, protected

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:
            lock_player(player_of(obj).pk)  # Before the user's row, as a rename or deletion does.
        super().save_model(request, obj, form, change)
        if not change:
            account_added.send(Player, player=player_of(obj))
        elif "username" in form.changed_data:
            name_changes.record_change(obj, form.initial["username"])
        if "email" in form.changed_data:
            addresses.keep_only(obj, obj.email)
        if not obj.is_active:
            access_revoked.send(Player, player=player_of(obj))

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:  # noqa: A002
        if self.get_object(request, id) == request.user:  # The admin's asks for no old password.
            return redirect("account_change_password")
        return super().user_change_password(request, id, form_url)

    def reset_link(self, request: HttpRequest, pk: str) -> HttpResponse:
        """For a player whom no mail can reach."""
        user = self.get_object(request, pk)
        if not self.has_change_permission(request, user):
            raise PermissionDenied
        if user is None:
            raise Http404
        if user == request.user:
            return redirect("account_change_password")
        link = ""
        if request.method == "POST":
            link = passwords.reset_link(request, user)
            self.log_change(request, user, "Made a link to reset the password.")
        return self.render_step(
            request,
            "admin/accounts/user/reset_link.html",
            user,
            title=f"Reset link for {user.username}",
            link=link,
            days=timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
        )

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(player_of(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


admin.site.unregister([EmailAddress, Group, SocialAccount])


@admin.register(Group)
class RoleAdmin(SuperusersOnlyAdmin, GroupAdmin):
    pass


class AccountPartAdmin(LooksLogged, SuperusersOnlyAdmin):
    """Logs under the account. The row's own name may be an address, and outlast its deletion."""

    def logged_as(self, shown: Any) -> Model:
        user: User = shown.user
        return user

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return self._log(request, obj, "Added")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return self._log(request, obj, "Changed")

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return [self._log(request, row, "Deleted") for row in queryset]

    def _log(self, request: HttpRequest, row: Any, act: str) -> Any:
        return super().log_change(request, row.user, f"{act} their {self.opts.verbose_name}.")


@admin.register(SocialAccount)
class ConnectionAdmin(AccountPartAdmin, SocialAccountAdmin):  # type: ignore[misc]
    pass


@admin.register(EmailAddress)
class AddressAdmin(AccountPartAdmin, EmailAddressAdmin):  # type: ignore[misc]
    """allauth's own leaves the user's `email` as it was, and that still receives resets."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["user"] if obj else []

    @admin.action(description="Mark selected email addresses as verified")
    def make_verified(self, request: HttpRequest, queryset: QuerySet[EmailAddress]) -> None:
        waiting = list(queryset.filter(verified=False).values_list("pk", flat=True))
        super().make_verified(request, queryset)
        for address in EmailAddress.objects.filter(pk__in=waiting, verified=True):
            self._log(request, address, "Confirmed")

    def save_model(self, request: HttpRequest, obj: EmailAddress, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        addresses.copy_to_user(obj.user)

    def delete_model(self, request: HttpRequest, obj: EmailAddress) -> None:
        super().delete_model(request, obj)
        addresses.copy_to_user(obj.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[EmailAddress]) -> None:
        for address in queryset:
            self.delete_model(request, address)


@admin.register(FormerName)
class FormerNameAdmin(NameSearch, ReadOnlyAdmin):
    list_display = ["name", "user", "given_up_at"]
    search_fields = ["name", "user__username"]


@admin.register(FormerGuestName)
class FormerGuestNameAdmin(NameSearch, ReadOnlyAdmin):
    list_display = ["name", "player", "given_up_at"]
    list_select_related = ["player__user"]
    search_fields = ["name", "player__user__username"]


@admin.register(KarmaEntry)
class KarmaEntryAdmin(NameSearch, ReadOnlyAdmin):
    list_display = ["created_at", "player", "points", "reason", "key"]
    list_select_related = ["player__user"]
    search_fields = [
        "player__user__username",
        "player__user__former_names__name",
        "player__guest_name",
        "player__former_guest_names__name",
        "key",
        "reason",
    ]
