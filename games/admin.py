"""The admin's list of the words that players have flagged, and its rulings on any word."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games import rulings, word_votes
from games.models import WordRuling
from games.offer import offered_languages
from games.rulings import UPHOLDS, Ruling
from solver.word_sets import languages

Words = QuerySet[WordRuling]


def _language_names() -> list[tuple[str, str]]:
    return [(code, language.english_name) for code, language in offered_languages().items()]


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return _language_names()

    def queryset(self, request: HttpRequest, queryset: Words) -> Words:
        return queryset.filter(language=self.value()) if self.value() else queryset


class NewRulingForm(forms.ModelForm):  # type: ignore[type-arg]
    """It says the same of a word that is already stored, which may be a live secret."""

    language = forms.ChoiceField(choices=_language_names)
    word = forms.CharField(max_length=100, help_text="Capitals and accents are fine.")
    ruling = forms.ChoiceField(
        choices=[(Ruling.ACCEPTED, "Accept as a guess"), (Ruling.STOPPED, "Stop dealing")],
        widget=forms.RadioSelect,
        help_text="It applies at once. Games and dailies that have begun keep their words.",
    )

    def clean_word(self) -> str:
        language = languages().get(self.cleaned_data.get("language", ""))
        if language is None:
            raise ValidationError("Choose the word's language.")
        return rulings.read_word(self.cleaned_data["word"], language)

    def clean(self) -> None:
        if not self.errors:
            row, given = self.instance, self.cleaned_data
            row.language, row.word = given["language"], given["word"]
            row.kind = UPHOLDS[given["ruling"]]
            rulings.check(row, given["ruling"])


class RulingForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_ruling(self) -> str:
        ruling: str = self.cleaned_data["ruling"]
        rulings.check(self.instance, ruling)
        return ruling


@admin.register(WordRuling)
class WordRulingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["in_capitals", "players", "kind", "ruling", "language_name"]
    list_filter = ["ruling", "kind", LanguageFilter]
    search_fields = ["word"]
    actions = ["accept", "stop", "dismiss", "undo"]

    def get_queryset(self, request: HttpRequest) -> Words:
        return word_votes.listed().order_by("-players", "word")  # type: ignore[misc]

    def get_search_results(
        self, request: HttpRequest, queryset: Words, search_term: str
    ) -> tuple[Words, bool]:
        found = queryset.none()
        for code, language in languages().items():
            found |= queryset.filter(language=code, word__contains=language.fold(search_term))
        return found if search_term else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter on the votes would tell of those that are waiting for a daily to close.
        return lookup in {"ruling__exact", "kind__exact", "language"}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Word feedback"})

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["in_capitals", "language_name", "kind", "players"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*(self.get_readonly_fields(request, obj) or ["language", "word"]), "ruling"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = RulingForm if obj else NewRulingForm
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def save_model(self, request: HttpRequest, obj: WordRuling, form: Any, change: bool) -> None:
        obj.pk = rulings.rule(obj, obj.ruling).pk

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        return f"{form.instance.get_ruling_display()}."

    @admin.display(description="Word", ordering="word")
    def in_capitals(self, row: WordRuling) -> str:
        return row.word.upper()

    @admin.display(description="Language", ordering="language")
    def language_name(self, row: WordRuling) -> str:
        language = languages().get(row.language)
        return language.english_name if language else row.language

    @admin.display(ordering="players")
    def players(self, row: Any) -> int:
        return int(row.players)

    @admin.action(description="Accept as a guess", permissions=["change"])
    def accept(self, request: HttpRequest, words: Words) -> None:
        self._rule(request, words, Ruling.ACCEPTED)

    @admin.action(description="Stop dealing", permissions=["change"])
    def stop(self, request: HttpRequest, words: Words) -> None:
        self._rule(request, words, Ruling.STOPPED)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, words: Words) -> None:
        """Clearing the list must not lift a ruling by accident."""
        for row in words.filter(ruling__in=UPHOLDS):
            self.message_user(request, f"{row} has a ruling. Undo that first.", messages.WARNING)
        self._rule(request, words.exclude(ruling__in=UPHOLDS), Ruling.DISMISSED)

    @admin.action(description="Undo the ruling", permissions=["change"])
    def undo(self, request: HttpRequest, words: Words) -> None:
        self._rule(request, words, Ruling.OPEN)

    def _rule(self, request: HttpRequest, words: Words, ruling: WordRuling.Ruling) -> None:
        done = []
        for row in words:
            try:
                if row.ruling != ruling:
                    with transaction.atomic():
                        self.log_change(request, rulings.rule(row, ruling), f"{ruling.label}.")
                done.append(row.word.upper())
            except ValidationError as error:
                self.message_user(request, error.messages[0], messages.WARNING)
        if done:
            self.message_user(request, f"{ruling.label}: {', '.join(done)}.", messages.SUCCESS)
