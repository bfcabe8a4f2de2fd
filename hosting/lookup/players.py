"""Finding a player, and giving a locked-out guest a way back."""

import textwrap
from collections import defaultdict
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum, prefetch_related_objects
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.debug import sensitive_variables

from accounts import devices
from accounts.lifecycle import lock_player
from accounts.models import Challengers, KarmaEntry, Link, Player, User
from accounts.names import isolated
from clubs.models import Member
from games.codes import new_link_code
from games.models import Game, Seat
from games.web.links import shared_origin_of
from hosting.lookup import search, secrecy
from hosting.lookup.base import LookupAdmin, link_to, may_view, url_of
from hosting.lookup.groups import link_to_group
from invitations.models import Entrant

NAMES_IN_A_ROW = 4


class Name(NamedTuple):
    text: str
    where: str


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("guests", "Guests"), ("accounts", "Accounts")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(user__isnull=self.value() == "guests") if self.value() else queryset


@admin.register(Player)
class PlayerAdmin(LookupAdmin):
    change_form_template = "admin/lookup/player.html"
    list_display = ["__str__", "known_as", "last_seen_on", "games", "karma"]
    list_filter = [KindFilter]
    list_select_related = ["user"]
    lookups = [KindFilter.parameter_name]
    search_fields = ["guest_name"]
    search_help_text = "Any name or nickname, now or earlier, or a whole email address."
    sortable_by = ["last_seen_on", "karma"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        entries = KarmaEntry.objects.filter(player=OuterRef("pk")).values("player")
        points = Subquery(entries.annotate(total=Sum("points")).values("total"))
        return Player.objects.annotate(points=Coalesce(points, 0))

    def find(self, queryset: QuerySet[Player], typed: str) -> QuerySet[Player]:
        return queryset.filter(pk__in=search.players_named(typed))

    def prepare(self, request: HttpRequest, rows: list[Any], typed: str) -> None:
        names, patterns = _other_names(request, rows), search.patterns_in(typed)
        seats = Seat.objects.filter(player__in=rows).values_list("player")
        played = dict(seats.annotate(Count("pk")))
        for row in rows:
            matched = [name for name in names[row.pk] if search.matches(name.text, patterns)]
            row.names, row.played = matched or names[row.pk], played.get(row.pk, 0)

    @admin.display(description="Also known as")
    def known_as(self, player: Any) -> str:
        shown, more = player.names[:NAMES_IN_A_ROW], len(player.names) - NAMES_IN_A_ROW
        lines = format_html_join("", "<div><b><bdi>{}</bdi></b> {}</div>", shown)
        return format_html("{}and {} more", lines, more) if more > 0 else lines

    def games(self, player: Any) -> int:
        return int(player.played)

    @admin.display(ordering="points")
    def karma(self, player: Any) -> int:
        return int(player.points)

    def describe(self, request: HttpRequest, shown: Player) -> dict[str, Any]:
        user, accounts = shown.user, self.admin_site.get_model_admin(User)
        is_other = user is not None and user != request.user
        return {
            "title": shown.name,
            "account": user and link_to(request, user, user.username),
            "access": self._access(request, shown),
            "challengers": dict(Challengers.on_offer())[shown.challengers],
            "names": _other_names(request, [shown])[shown.pk],
            "played": shown.seats.count(),
            "games_url": may_view(request, Game) and f"{url_of(Game)}?seats__player={shown.pk}",
            "may_give_way_back": shown.is_guest and self._may_give_way_back(request),
            "may_reset": is_other and accounts.has_change_permission(request, user),
            "waiting": _unused_way_back(shown).first(),
        }

    def _access(self, request: HttpRequest, player: Player) -> str:
        """Whether they are in, as a link to the row where they are shut out or let in."""
        if not (settings.BY_INVITATION and may_view(request, Entrant)):
            return ""
        entrants: Any = self.admin_site.get_model_admin(Entrant)
        link = entrants.came_by(player)
        return format_html(
            '<a href="{}?id={}">{}</a>{}',
            url_of(Entrant),
            player.pk,
            entrants.standing(player),
            f" (came by {link})" if link else "",
        )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.way_back)
        own = path("<int:pk>/way-back/", view, name="accounts_player_way_back")
        return [own, *super().get_urls()]

    def _may_give_way_back(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request) and request.user.has_perm("accounts.give_way_back")

    @sensitive_variables()
    def way_back(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Whoever holds the code can become the guest, and see their secret words."""
        if not self._may_give_way_back(request):
            raise PermissionDenied
        if (guest := self.get_object(request, str(pk))) is None:
            raise Http404
        if obstacle := _obstacle(request, guest):
            self.message_user(request, obstacle, messages.WARNING)
            return redirect(url_of(guest))
        if "withdraw" in request.POST:
            return self._withdraw(request, guest)
        made = None
        if request.method == "POST" and (made := self._make(request, guest)) is None:
            return redirect(url_of(guest))
        title = f"A way back for {guest.name}"
        return self.render_step(
            request, "admin/lookup/way_back.html", guest, title=title, made=made
        )

    @transaction.atomic
    def _make(self, request: HttpRequest, guest: Player) -> dict[str, Any] | None:
        code = new_link_code()
        if (link := devices.make_way_back(guest, code)) is None:
            return None
        self.log_change(request, guest, "Made a way back.")
        page = shared_origin_of(request) + reverse("link")
        url = f"{page}#{code}"
        return {
            "page": page,
            "url": url,
            "code": " ".join(textwrap.wrap(code, 4)),
            "expires_at": link.expires_at,
        }

    @transaction.atomic
    def _withdraw(self, request: HttpRequest, guest: Player) -> HttpResponse:
        lock_player(guest.pk)
        if _unused_way_back(guest).delete()[0]:
            self.log_change(request, guest, "Withdrew a way back.")
            self.message_user(request, "That link no longer works.")
        else:
            self.message_user(request, "No link is waiting to be used.", messages.WARNING)
        return redirect(url_of(guest))


def _obstacle(request: HttpRequest, player: Player) -> str:
    assert request.user.pk
    if not player.is_guest:
        return "This player has an account, so give them a reset link instead."
    if secrecy.holds_a_word_for(player.pk, request.user.pk):
        return (
            "You are playing for a word that this guest chose. Finish first, or ask another admin."
        )
    return ""


def _unused_way_back(guest: Player) -> QuerySet[Link]:
    return devices.live_links().filter(player=guest, is_way_back=True, used_by=None)


def _other_names(request: HttpRequest, players: list[Player]) -> dict[int, list[Name]]:
    """By player: their nicknames, the latest first, and then the names that they had."""
    names = defaultdict(list)
    members = Member.objects.filter(player__in=players).order_by("-joined_at")
    for member in members.select_related("group__club", "group__race__quiz"):
        note = "" if member.is_active else f" ({member.state})"
        where = format_html("in {}{}", link_to_group(request, member.group), note)
        names[member.player_id].append(Name(member.nickname, where))
    seats = Seat.objects.filter(player__in=players).exclude(known_as="")
    for player_id, label in seats.values_list("player", "known_as").distinct():
        if not any(label.startswith(f"{isolated(name.text)} (") for name in names[player_id]):
            names[player_id].append(Name(label, "in a challenge"))
    prefetch_related_objects(players, "former_guest_names", "user__former_names")
    for player in players:
        usernames = player.user.former_names.all() if player.user else []
        names[player.pk] += [Name(one.name, "as an earlier username") for one in usernames]
        guest_names = player.former_guest_names.all()
        names[player.pk] += [Name(one.name, "as an earlier guest name") for one in guest_names]
    return names
