from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, Sum
from django.http import HttpRequest

from accounts.admin_bases import ReadOnlyAdmin
from daily.models import Challenge

HIDDEN = "Hidden until the day closes"


@admin.register(Challenge)
class ChallengeAdmin(ReadOnlyAdmin):
    list_display = ["date", "number", "rules", "language", "completed_by", "word"]
    list_filter = ["language"]
    fields = [
        "date",
        "number",
        "rules",
        "language",
        "completed_by",
        "word",
        "assigned_secret",
        "moves",
        "created_at",
    ]
    date_hierarchy = "date"
    ordering = ["-date"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return Challenge.objects.annotate(completions=Sum("tallies__players", default=0))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin lets a URL filter on any field, which would confirm a guess at today's word.
        return lookup.split("__")[0] in {"date", "language"}

    def completed_by(self, challenge: Any) -> int:
        return int(challenge.completions)

    @admin.display(description="Word to find")
    def word(self, challenge: Challenge) -> str:
        return challenge.word_to_find if challenge.has_closed else HIDDEN

    def assigned_secret(self, challenge: Challenge) -> str:
        return challenge.players_word if challenge.has_closed else HIDDEN

    @admin.display(description="Computer's moves")
    def moves(self, challenge: Challenge) -> str:
        return challenge.computer_moves if challenge.has_closed else HIDDEN
