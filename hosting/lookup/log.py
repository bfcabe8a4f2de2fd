"""Reading the admin's log, which nobody can edit or delete."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import ADDITION, CHANGE, DELETION
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.admin_bases import NameSearch
from accounts.admin_log import DELETED, LOOK
from accounts.models import AdminLog
from games.codes import read_code
from hosting.lookup.base import ListAdmin

ACTS = {LOOK: "Looked", ADDITION: "Added", CHANGE: "Changed", DELETION: "Deleted"}


class ActFilter(admin.SimpleListFilter):
    title = parameter_name = "act"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("changes", "Changes"), ("looks", "Looks and searches")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[AdminLog]) -> QuerySet[AdminLog]:
        if self.value() == "looks":
            return queryset.filter(action_flag=LOOK)
        return queryset.exclude(action_flag=LOOK) if self.value() else queryset


@admin.register(AdminLog)
class LogAdmin(NameSearch, ListAdmin):
    list_display = ["who", "what", "about", "when"]
    fields = ["when", "who", "what", "about"]
    list_display_links = None
    list_filter = [ActFilter]
    list_select_related = ["user", "content_type"]
    lookups = [ActFilter.parameter_name]
    search_fields = ["user__username", "object_repr", "change_message"]
    search_help_text = "Who did it, what they did, or the name or code that it was about."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AdminLog], search_term: str
    ) -> tuple[QuerySet[AdminLog], bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        code = read_code(search_term)
        return found | queryset.filter(object_repr=code) if code else found, repeats

    def when(self, entry: AdminLog) -> Any:
        return entry.action_time

    def who(self, entry: AdminLog) -> str:
        return str(entry.user)

    def what(self, entry: AdminLog) -> str:
        return entry.get_change_message() or f"{ACTS[entry.action_flag]}."

    def about(self, entry: AdminLog) -> str:
        name = format_html("<bdi>{}</bdi>", entry.object_repr)
        if entry.object_id is None or entry.content_type is None:
            return name
        is_gone = entry.is_deletion() or entry.object_repr == DELETED
        if not is_gone and (url := entry.get_admin_url()):
            name = format_html('<a href="{}">{}</a>', url, name)
        return format_html("{} ({})", name, entry.content_type.name)
