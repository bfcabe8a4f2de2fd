from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import Case, OuterRef, QuerySet, Subquery, Sum, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from accounts import addresses, renaming
from accounts.lifecycle import delete_player, lock_player
from accounts.models import FormerGuestName, FormerName, KarmaEntry, Player, User
from accounts.players import player_of
from accounts.signals import access_revoked


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For rows that only the game's own services may write."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        is_new = email and "email" in self.changed_data
        if is_new and any(user != self.instance for user in filter_users_by_email(email)):
            raise ValidationError("Another account has this address.", code="email_taken")
        return email


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    search_fields = [
        *UserAdmin.search_fields,
        "former_names__name",
        "player__former_guest_names__name",
    ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Read-only rows, such as karma, go with their user and need no permission of their own.
        listing, counts, _permissions, protected = super().get_deleted_objects(objs, request)
        return listing, counts, set(), protected

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:
            lock_player(player_of(obj).pk)  # Before the user's row, as a rename or deletion does.
        super().save_model(request, obj, form, change)
        if change and "username" in form.changed_data:
            renaming.record_change(obj, form.initial["username"])
        if "email" in form.changed_data:
            addresses.keep_only(obj, obj.email)
        if not obj.is_active:
            access_revoked.send(Player, player=player_of(obj))

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:  # noqa: A002
        response = super().user_change_password(request, id, form_url)
        was_changed = request.method == "POST" and response.status_code == 302
        if was_changed and (user := self.get_object(request, id)):
            access_revoked.send(Player, player=player_of(user))
            get_adapter().lift_lock_out(request, user)
        return response

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(player_of(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(EmailAddressAdmin):  # type: ignore[misc]
    """allauth's own leaves the user's `email` as it was, and that still receives resets."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["user"] if obj else []

    def save_model(self, request: HttpRequest, obj: EmailAddress, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        addresses.copy_to_user(obj.user)

    def delete_model(self, request: HttpRequest, obj: EmailAddress) -> None:
        super().delete_model(request, obj)
        addresses.copy_to_user(obj.user)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[EmailAddress]) -> None:
        for address in queryset:
            self.delete_model(request, address)


def _name_as_guest(path: str) -> Case:
    """An account's row has a guest name too, but nobody has ever seen it."""
    return Case(When(**{f"{path}user": None}, then=f"{path}guest_name"))


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "user", "karma", "created_at", "last_seen_on"]
    list_filter = [("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = [
        "user__username",
        "user__email",
        "user__former_names__name",
        "name_as_guest",
        "former_guest_names__name",
    ]
    fields = ["user", "name", "challengers", "created_at", "last_seen_on"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        # Not a join, which a search through former names would count several times.
        entries = KarmaEntry.objects.filter(player=OuterRef("pk")).values("player")
        points = Subquery(entries.annotate(total=Sum("points")).values("total"))
        return Player.objects.annotate(points=Coalesce(points, 0), name_as_guest=_name_as_guest(""))

    @admin.display(ordering="points")
    def karma(self, player: Any) -> int:
        return int(player.points)


@admin.register(FormerName)
class FormerNameAdmin(ReadOnlyAdmin):
    list_display = ["name", "user", "given_up_at"]
    search_fields = ["name", "user__username"]


@admin.register(FormerGuestName)
class FormerGuestNameAdmin(ReadOnlyAdmin):
    list_display = ["name", "player", "given_up_at"]
    list_select_related = ["player__user"]
    search_fields = ["name", "player__user__username"]


@admin.register(KarmaEntry)
class KarmaEntryAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "player", "points", "reason", "key"]
    list_select_related = ["player__user"]
    search_fields = [
        "player__user__username",
        "player__user__former_names__name",
        "name_as_guest",
        "player__former_guest_names__name",
        "key",
        "reason",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[KarmaEntry]:
        return KarmaEntry.objects.alias(name_as_guest=_name_as_guest("player__"))
