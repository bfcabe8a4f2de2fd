"""What the admin's pages have in common, in any app."""

from http import HTTPStatus
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import admin_log, names

# Each letter becomes a long pattern.
LONGEST_SEARCH = 120


class NameSearch(admin.ModelAdmin):  # type: ignore[type-arg]
    """For any admin that searches names: it finds them whatever their case or accents."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{field}__regex" for field in super().get_search_fields(request)]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        pattern = names.pattern_of(search_term[:LONGEST_SEARCH])
        return super().get_search_results(request, queryset, pattern)


class LooksLogged(admin.ModelAdmin):  # type: ignore[type-arg]
    """For pages about people: opening one is logged, and so is a search.

    What was searched for is not kept, since it may be a code, a word in play, or anyone's name.
    """

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST" and (shown := context["original"]):
            about = self.logged_as(shown)
            admin_log.record_look(request, type(about), about, "Opened the page.")
        return super().render_change_form(request, context, *args, **kwargs)

    def logged_as(self, shown: Model) -> Model:
        return shown

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if response.status_code == HTTPStatus.OK and request.GET.get(SEARCH_VAR, "").strip():
            admin_log.record_look(request, self.model, None, "Searched.")
        return response


class WithSteps(admin.ModelAdmin):  # type: ignore[type-arg]
    """For an act that has a page of its own, which says what it does and asks."""

    def render_step(
        self, request: HttpRequest, template: str, shown: Model, **context: Any
    ) -> HttpResponse:
        """`template` extends admin/step.html, which leads back to the page about `shown`."""
        context |= {"opts": self.opts, "original": shown, "subtitle": None}
        return render(request, template, self.admin_site.each_context(request) | context)


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For rows that only the game's own services may write."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SuperusersOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For rows that give a way into an account, or more rights. Other staff may only look."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def get_actions(self, request: HttpRequest) -> Any:
        return super().get_actions(request) if request.user.is_superuser else {}
