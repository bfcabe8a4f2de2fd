"""Looking up a club, a race or a quiz, and closing it."""

from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.dateformat import format as format_date

from clubs import quizzes, rounds
from clubs.changes import lock_groups
from clubs.models import Club, Group, Member, Quiz, Race
from games.models import Game
from hosting.lookup import search, secrecy
from hosting.lookup.base import ClosingAdmin, link_to, may_view, name_of, url_of


def link_to_group(request: HttpRequest, group: Group) -> str:
    """Its code lets anyone in, so that is only for staff who may look the group up."""
    specific = group.specific
    name = name_of(specific)
    if not name and may_view(request, type(specific)):
        name = specific.code
    made = f"of {format_date(specific.created_at, 'j M Y')}"
    return link_to(request, specific, f"{specific.noun} {name or made}")


class GroupAdmin(ClosingAdmin):
    change_form_template = "admin/lookup/group.html"
    search_fields = ["code"]

    def find(self, queryset: QuerySet[Any], typed: str) -> QuerySet[Any]:
        members = Member.objects.filter(player__in=search.players_named(typed))
        called = search.groups_called(typed).values("pk")
        return queryset.filter(Q(pk__in=called) | Q(pk__in=members.values("group")))

    def prepare(self, request: HttpRequest, rows: list[Any], typed: str) -> None:
        members = defaultdict(list)
        for member in Member.objects.active().filter(group__in=[row.pk for row in rows]):
            members[member.group_id].append(member)
        for row in rows:
            row.present = members[row.pk]

    def led_by(self, group: Any) -> str:
        return next((member.nickname for member in group.present if member.leads), "")

    @admin.display(description="Members")
    def size(self, group: Any) -> int:
        return len(group.present)

    def describe(self, request: HttpRequest, shown: Any) -> dict[str, Any]:
        members = shown.members.select_related("player__user").order_by("-leads", "state", "key")
        return super().describe(request, shown) | {
            "title": f"{shown.noun.capitalize()} {shown.code}",
            "name": name_of(shown),
            "members": [(one, link_to(request, one.player, one.player.name)) for one in members],
        }


@admin.register(Club)
class ClubAdmin(GroupAdmin):
    list_display = ["code", "name", "led_by", "size", "created_at"]
    search_help_text = "A code or a link, the club's name, or any name of a member."
    closing_is = "delete"
    closing_does = (
        "The club is deleted for good, with its list of members, their nicknames and its weekly "
        "tables. Its link stops working. Members keep their own games and streaks, and any race or "
        "quiz that it began goes on."
    )

    def describe(self, request: HttpRequest, shown: Club) -> dict[str, Any]:
        begun = shown.races.select_related("quiz").order_by("-pk")[: self.list_per_page]
        links = [link_to_group(request, race) for race in begun]
        return super().describe(request, shown) | {"begun": links}

    @transaction.atomic
    def close(self, request: HttpRequest, shown: Club) -> bool:
        if not lock_groups([shown.pk]):
            return False
        self.log_deletions(request, Club.objects.filter(pk=shown.pk))
        shown.delete()
        return True


@admin.register(Race)
class RaceAdmin(GroupAdmin):
    change_form_template = "admin/lookup/race.html"
    list_display = ["code", "led_by", "size", "state", "created_at"]
    search_help_text = "A code or a link, or any name of a player."
    closing_does = (
        "A round that is under way ends now, and is scored as it stands. The race takes no more "
        "players or rounds, and its results stay. It cannot be reopened."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(code__startswith=self.model.initial)

    @admin.display(description="Status")
    def state(self, race: Race) -> str:
        return "Closed" if race.has_closed else "Open"

    def describe(self, request: HttpRequest, shown: Race) -> dict[str, Any]:
        words = secrecy.rounds_shown(shown)
        boards = f"{url_of(Game)}?entry__round__race={shown.pk}"
        return super().describe(request, shown) | {
            "state": self.state(shown),
            "closes_at": shown.closes_at if isinstance(shown, Quiz) else None,
            "club": shown.for_club and link_to_group(request, shown.for_club),
            "boards_url": may_view(request, Game) and boards,
            "words": words,
            "words_hidden": shown.rounds.count() - len(words),
        }

    def obstacle(self, shown: Race) -> str:
        return f"This {shown.noun} is over already." if shown.has_closed else ""

    def close(self, request: HttpRequest, shown: Race) -> bool:
        if was_open := rounds.shut(shown):
            self.log_change(request, shown, "Closed the race.")
        return was_open


@admin.register(Quiz)
class QuizAdmin(RaceAdmin):
    list_display = ["code", "title", "led_by", "size", "state", "created_at"]
    search_help_text = "A code or a link, the quiz's title, or any name of a player."
    closing_does = (
        "Nobody can join or play any more, and a word that is being played is called off. The "
        "results stay. It cannot be reopened."
    )

    @transaction.atomic
    def close(self, request: HttpRequest, shown: Race) -> bool:
        lock_groups([shown.pk])
        quiz = Quiz.objects.filter(pk=shown.pk).first()
        if quiz is None or quiz.has_closed:
            return False
        quizzes.shut(quiz)
        self.log_change(request, quiz, "Closed the quiz.")
        return True
