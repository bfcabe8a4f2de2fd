"""The links, and who is in."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Count, DateTimeField, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from accounts.access import IS_INSIDE, IS_STAFF
from accounts.admin_bases import LooksLogged, NameSearch
from accounts.models import Player
from games.web.links import shared_origin_of
from invitations import admissions
from invitations.models import Entrant, Invitation

ENDINGS = {None: "Open", "withdrawn": "Withdrawn", "expired": "Expired", "used_up": "Used up"}
STILL_OPEN = (
    "This site is open to everyone. What you do here counts once it is closed, with "
    "WORDGAME_ACCESS=invited."
)


class AccessAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and not settings.BY_INVITATION:
            self.message_user(request, STILL_OPEN, messages.WARNING)
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_admit_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("invitations.change_entrant")

    def log_each(self, request: HttpRequest, changed: Iterable[Any], what: str) -> int:
        """Says how many there were."""
        return len([self.log_change(request, one, what) for one in changed])


class ExpiryField(forms.SplitDateTimeField):
    def compress(self, data_list: Any) -> datetime | None:
        """A date with no time means the end of that day."""
        return super().compress(data_list and (data_list[0], data_list[1] or time(23, 59, 59)))


@admin.register(Invitation)
class InvitationAdmin(AccessAdmin):
    list_display = ["name", "link", "state", "used", "expires_at", "friends", "players"]
    formfield_overrides = {DateTimeField: {"form_class": ExpiryField}}
    search_fields = ["label"]
    ordering = ["-pk"]
    actions = ["withdraw", "restore", "shut_out_everyone"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        links: QuerySet[Invitation] = super().get_queryset(request)
        return links.annotate(origin=Value(shared_origin_of(request)), came=Count("admissions"))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["link", "state", "used", "players"] if obj else []

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        """Not the whole row, whose uses may have just risen."""
        obj.save(update_fields=form.changed_data if change else None)

    @admin.display(description="label", ordering="label")
    def name(self, invitation: Invitation) -> str:
        return str(invitation)

    @admin.display
    def link(self, invitation: Any) -> str:
        address = invitation.origin + invitation.path
        return format_html('<input readonly size="32" aria-label="Link" value="{}">', address)

    @admin.display
    def state(self, invitation: Invitation) -> str:
        return ENDINGS[invitation.ending]

    @admin.display(description="uses", ordering="uses")
    def used(self, invitation: Invitation) -> str:
        limit = f" of {invitation.most_uses}" if invitation.most_uses else ""
        return f"{invitation.uses}{limit}"

    @admin.display
    def friends(self, invitation: Invitation) -> str:
        return "Yes" if invitation.allows_friends else "No"

    @admin.display(description="who came by it")
    def players(self, invitation: Any) -> str:
        listing = reverse("admin:invitations_entrant_changelist")
        address = f"{listing}?admission__invitation__id__exact={invitation.pk}"
        return format_html('<a href="{}">{}</a>', address, _count(invitation.came, "player"))

    @admin.action(description="Withdraw: let nobody else in", permissions=["change"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        done = self.log_each(request, filter(admissions.withdraw, chosen), "Withdrew it.")
        self.message_user(request, f"Withdrew {_count(done, 'link')}. Those who came in stay.")

    @admin.action(description="Undo withdrawing", permissions=["change"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        done = self.log_each(request, filter(admissions.restore, chosen), "Undid its withdrawal.")
        note = "Anyone who is shut out stays so until you let them in, under “Players in and out”."
        self.message_user(request, f"Restored {_count(done, 'link')}. {note}")

    def has_shut_out_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and self.has_admit_permission(request)

    @admin.action(
        description="Withdraw, and shut out everyone who came by it", permissions=["shut_out"]
    )
    def shut_out_everyone(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        done = 0
        for invitation in chosen:
            players = admissions.shut_out_everyone(invitation)
            self.log_change(request, invitation, "Withdrew it, and shut out its players.")
            done += self.log_each(request, players, "Shut out, with all who came by the same link.")
        note = "To undo that, let them in under “Players in and out”."
        self.message_user(request, f"Shut out {_count(done, 'player')}. {note}")


class StandingFilter(admin.SimpleListFilter):
    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("in", "In"), ("outside", "Not invited"), ("shut_out", "Shut out")]

    def queryset(self, request: HttpRequest, players: QuerySet[Entrant]) -> QuerySet[Entrant]:
        others = players.exclude(IS_STAFF)
        return {
            "in": players.filter(IS_INSIDE),
            "outside": others.filter(admission=None),
            "shut_out": others.filter(admission__shut_out_at__isnull=False),
        }.get(self.value() or "", players)


@admin.register(Entrant)
class EntrantAdmin(LooksLogged, NameSearch, AccessAdmin):
    list_display = ["name", "standing", "came_by", "admitted", "last_seen_on"]
    list_filter = [StandingFilter, "admission__invitation"]
    list_select_related = ["user", "admission__invitation"]
    search_fields = ["user__username", "guest_name", "memberships__nickname"]
    ordering = ["-pk"]
    actions = ["let_in", "shut_out"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only the actions change anything."""
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """A player has a page already."""
        return redirect("admin:accounts_player_change", object_id)

    @admin.display
    def standing(self, player: Player) -> str:
        if player.user and player.user.is_staff:
            return "In, as staff"
        if not hasattr(player, "admission"):
            return "Not invited"
        return "Shut out" if player.admission.shut_out_at else "In"

    @admin.display
    def came_by(self, player: Player) -> str | None:
        if not hasattr(player, "admission") or not player.admission.invitation:
            return None
        return f"{player.admission.invitation}{', as a friend' * player.admission.is_friend}"

    @admin.display(description="came in", ordering="admission__admitted_at")
    def admitted(self, player: Player) -> Any:
        return player.admission.admitted_at if hasattr(player, "admission") else None

    @admin.action(description="Let in, or back in", permissions=["admit"])
    def let_in(self, request: HttpRequest, chosen: QuerySet[Entrant]) -> None:
        done = self.log_each(request, filter(admissions.let_in, _players(chosen)), "Let in.")
        self.message_user(request, f"Let in {_count(done, 'player')}.")

    @admin.action(description="Shut out", permissions=["admit"])
    def shut_out(self, request: HttpRequest, chosen: QuerySet[Entrant]) -> None:
        players = _players(chosen).exclude(IS_STAFF)
        done = self.log_each(request, filter(admissions.shut_out, players), "Shut out.")
        self.message_user(request, f"Shut out {_count(done, 'player')}.")
        if chosen.filter(IS_STAFF).exists():
            self.message_user(request, "Staff are always in.", messages.WARNING)
        if Invitation.objects.open().filter(admissions__player__in=players).exists():
            note = "Their link still works in another browser. Withdraw it to stop that."
            self.message_user(request, note, messages.WARNING)


def _players(chosen: QuerySet[Entrant]) -> QuerySet[Player]:
    """So that the log's rows stand with the others about each player."""
    ids = list(chosen.values_list("pk", flat=True))
    return Player.objects.filter(pk__in=ids).select_related("user")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{pluralize(number)}"
