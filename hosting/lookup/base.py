"""What these pages share: lists that stay quick, links to each other, and closing something."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.admin_bases import LooksLogged, ReadOnlyAdmin, WithSteps
from hosting.admin_site import name_of_list

PAGES_AHEAD = 4
LAST_PAGE = 100_000


class NearPages(Paginator):  # type: ignore[type-arg]
    """Counts only as far as a few pages past the one that is wanted."""

    def __init__(self, rows: QuerySet[Any], per_page: int, wanted: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._limit = rows, (wanted + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        return self._rows.values("pk")[: self._limit].count()

    @property
    def stops_short(self) -> bool:
        return self.count == self._limit


class Listing(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not (self.query or self.get_filters_params()):  # Or it would offer to "Show all".
            self.full_result_count = self.result_count
        assert isinstance(self.model_admin, ListAdmin)
        self.model_admin.prepare(request, list(self.result_list), self.query)


class ListAdmin(ReadOnlyAdmin):
    """The newest first, at the same cost however many there are."""

    change_list_template = "admin/lookup/list.html"
    list_per_page = 50
    list_max_show_all = 0
    ordering = ["-pk"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = []
    view_on_site = False
    # All that an address may filter by. Any field would do otherwise, and confirm a guess at it.
    lookups: ClassVar[Sequence[str]] = []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return Listing

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> NearPages:
        try:
            wanted = int(request.GET.get(PAGE_VAR, 1))
        except ValueError:
            wanted = 1
        return NearPages(queryset, per_page, min(max(wanted, 1), LAST_PAGE))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": name_of_list(self.model)})

    def prepare(self, request: HttpRequest, rows: list[Any], typed: str) -> None:
        """Fetch, for a whole page of rows at once, what their columns show."""


class LookupAdmin(LooksLogged, WithSteps, ListAdmin):
    """A page shows what `describe` gives, and never a field as it is stored."""

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return []

    def describe(self, request: HttpRequest, shown: Any) -> dict[str, Any]:
        raise NotImplementedError

    def find(self, queryset: QuerySet[Any], typed: str) -> QuerySet[Any]:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return self.find(queryset, search_term) if search_term.strip() else queryset, False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"subtitle": None} | self.describe(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)


class ClosingAdmin(LookupAdmin):
    """Adds a page that says what closing does, and asks."""

    # The permission that closing needs. Nothing else here can be changed or deleted.
    closing_is: ClassVar[str] = "change"
    closing_does: ClassVar[str]

    def obstacle(self, shown: Any) -> str:
        """Why it cannot be closed, if it cannot."""
        return ""

    def close(self, request: HttpRequest, shown: Any) -> bool:
        """And log it. False if something else has just ended it."""
        raise NotImplementedError

    def may_close(self, request: HttpRequest) -> bool:
        needed = f"{self.opts.app_label}.{self.closing_is}_{self.opts.model_name}"
        return self.has_view_permission(request) and request.user.has_perm(needed)

    def describe(self, request: HttpRequest, shown: Any) -> dict[str, Any]:
        return {"may_close": self.may_close(request) and not self.obstacle(shown)}

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_close"
        view = self.admin_site.admin_view(self.close_view)
        return [path("<int:pk>/close/", view, name=name), *super().get_urls()]

    def close_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.may_close(request):
            raise PermissionDenied
        noun, listing = self.opts.verbose_name, url_of(self.model)
        if (shown := self.get_object(request, str(pk))) is None:
            self.message_user(request, f"That {noun} has gone already.", messages.WARNING)
            return redirect(listing)
        if obstacle := self.obstacle(shown):
            self.message_user(request, obstacle, messages.WARNING)
            return redirect(url_of(shown))
        is_final = self.closing_is == "delete"
        if request.method != "POST" or (is_final and "sure" not in request.POST):
            context = {"title": f"Close {noun} {shown}?", "closing_does": self.closing_does}
            context["name"] = name_of(shown)
            return self.render_step(
                request, "admin/lookup/close.html", shown, is_final=is_final, **context
            )
        onward = listing if is_final else url_of(shown)
        if self.close(request, shown):
            self.message_user(request, f"The {noun} is closed.")
        else:
            self.message_user(request, f"This {noun} is over already.", messages.WARNING)
        return redirect(onward)


def name_of(shown: Model) -> str:
    """A club's name or a quiz's title. A game's title says its kind, and a race has none."""
    return getattr(shown, "name", "") or getattr(shown, "title", "")


def url_of(shown: Model | type[Model]) -> str:
    """Of a row's page, or of a model's list."""
    name = f"admin:{shown._meta.app_label}_{shown._meta.model_name}"
    if isinstance(shown, Model):
        return reverse(f"{name}_change", args=[shown.pk])
    return reverse(f"{name}_changelist")


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    return admin.site.get_model_admin(model).has_view_permission(request)


def link_to(request: HttpRequest, shown: Model, text: str) -> str:
    """Plain text, for someone who may not open that page."""
    if may_view(request, type(shown)):
        return format_html('<a href="{}"><bdi>{}</bdi></a>', url_of(shown), text)
    return format_html("<bdi>{}</bdi>", text)
