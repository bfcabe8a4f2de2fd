"""Looking up a game, and closing it."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils import timezone

from clubs.models import Entry, Group
from games import rules
from games.codes import read_code
from games.models import OPEN_STATUSES, Game, Seat
from games.modes import Mode
from games.refusals import Refusal
from games.room.changes import changing
from games.room.state import Room
from hosting.lookup import search, secrecy
from hosting.lookup.base import ClosingAdmin, link_to
from hosting.lookup.groups import link_to_group


@admin.register(Game)
class GameAdmin(ClosingAdmin):
    change_form_template = "admin/lookup/game.html"
    list_display = ["code", "kind", "players", "state", "created_at"]
    list_filter = ["status", "mode"]
    lookups = ["status__exact", "mode__exact", "seats__player", "entry__round__race"]
    search_fields = ["code"]
    search_help_text = "A code or a link, any name of a player, or a race's code or a quiz's title."
    closing_does = (
        "The game is called off, and its players are told at once. Nobody wins or loses, and no "
        "rating, karma or streak changes. It cannot be reopened."
    )

    def find(self, queryset: QuerySet[Game], typed: str) -> QuerySet[Game]:
        if (coded := queryset.filter(code=read_code(typed) or "")).exists():
            return coded
        seats = Seat.objects.filter(player__in=search.players_named(typed))
        boards = Entry.objects.filter(round__race__in=search.groups_called(typed).values("pk"))
        return queryset.filter(pk__in=seats.values("game").union(boards.values("game")))

    def prepare(self, request: HttpRequest, rows: list[Game], typed: str) -> None:
        seats = Seat.objects.select_related("player__user").order_by("index")
        prefetch_related_objects(rows, Prefetch("seats", seats))

    def kind(self, game: Game) -> str:
        return game.title

    def players(self, game: Game) -> str:
        return " and ".join(seat.player.name for seat in game.seats.all() if seat.player)

    @admin.display(description="Status")
    def state(self, game: Game) -> str:
        """An expiry is stored only when someone next looks in."""
        is_due = game.expires_at and game.expires_at <= timezone.now()
        has_expired = is_due and game.status in OPEN_STATUSES
        return (rules.Status.EXPIRED if has_expired else game.status).capitalize()

    def describe(self, request: HttpRequest, shown: Game) -> dict[str, Any]:
        assert request.user.pk
        room = Room.load(shown.code)
        hidden, ending = secrecy.why_hidden(room, request.user.pk), room.duel.ending
        group = Group.objects.filter(code=shown.race_code).first()
        earlier = Game.objects.filter(code=shown.branch_of or shown.rematch_of).first()
        seats = shown.seats.select_related("player__user").order_by("index")
        return super().describe(request, shown) | {
            "title": f"Game {shown.code}",
            "status": room.duel.status.value,
            "ending": ending,
            "reason": ending and ending.reason.value.replace("_", " "),
            "stays_open": "" if ending else self.obstacle(shown),
            "group": group and link_to_group(request, group),
            "earlier": earlier and link_to(request, earlier, earlier.code),
            "hidden": hidden,
            "sides": [
                _side(request, room, seat, with_words=not hidden)
                for seat in seats
                if room.duel.sides[seat.index].guesses
            ],
        }

    def obstacle(self, shown: Game) -> str:
        if Room.load(shown.code).duel.ending:
            return "This game is over already."
        if shown.mode == Mode.DAILY:
            return "A daily cannot be closed, since that would cost its player their one try."
        if shown.traits.raced or shown.traits.quizzed:
            return "This board closes with its race or quiz."
        return ""

    def close(self, request: HttpRequest, shown: Game) -> bool:
        try:
            with changing(shown.code) as room:
                if was_open := room.duel.ending is None:
                    room.duel = rules.void(room.duel, room.now)
                    self.log_change(request, shown, "Closed the game.")
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return False
        return was_open


def _side(request: HttpRequest, room: Room, seat: Seat, *, with_words: bool) -> dict[str, Any]:
    duel, index = room.duel, seat.index
    name = "An empty seat" if room.is_empty(index) else room.name_of(index)
    moves = duel.sides[index].moves
    return {
        "who": link_to(request, seat.player, name) if seat.player else name,
        "won": bool(duel.ending and duel.ending.winner == index),
        "made": len(moves),
        "sought": room.spelling(1 - index) if with_words else "",
        "guesses": [move.word for move in moves] if with_words else [],
    }
