"""The admin's search, reading what is typed as a name is read."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import writing


class NameSearch(admin.ModelAdmin):  # type: ignore[type-arg]
    """It matches by pattern, since SQLite's LIKE ignores case only in ASCII."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{field}__iregex" for field in super().get_search_fields(request)]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        # Spaces and double quotes are left for the admin, which parts the terms by them.
        pattern = re.sub(r'[^\w "]|\u02bb|\u02bc', _literal, writing.tidy(search_term))
        return super().get_search_results(request, queryset, pattern)


def _literal(found: re.Match[str]) -> str:
    choices = writing.APOSTROPHES if found[0] in writing.APOSTROPHES else found[0]
    return "[" + "".join(f"\\U{ord(choice):08x}" for choice in choices) + "]"
