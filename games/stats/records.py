"""A player's results, each read in a fixed number of queries however many games there are."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.db.models import Count, F, Max, Q, QuerySet

from accounts.models import Player
from games.models import Game, Seat
from games.modes import modes_where
from games.room.friends import clubmates_of, friends_of
from games.rules import Duel, Reason, Status
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC, WordSet, word_set

RECENT_OPPONENTS = 4

_SAME_SEAT_WON = Q(game__winner=F("index"))
_DRAWN = Q(game__end_reason=Reason.DRAW)
# Someone who was met under a nickname is listed apart, so as not to show who is behind it.
_WHO = "player", "known_as", "player__user__username", "player__guest_name"


def result_for(duel: Duel, seat: int) -> Literal["won", "drawn", "lost"] | None:
    if duel.ending is None or duel.status is not Status.FINISHED:
        return None
    if duel.ending.reason is Reason.DRAW:
        return "drawn"
    return "won" if duel.ending.winner == seat else "lost"


def _results(player: Player) -> QuerySet[Seat]:
    on_record = modes_where(lambda traits: traits.on_record)
    return Seat.objects.filter(
        player=player, game__mode__in=on_record, game__status=Status.FINISHED
    )


def opponents_seats(player: Player) -> QuerySet[Seat]:
    """The other seat of each online game that the player finished, the latest first."""
    seats = Seat.objects.filter(game__in=_results(player).values("game")).exclude(player=player)
    return seats.select_related("game", "player__user").order_by("-game__ended_at", "-pk")


def practice_seats(player: Player) -> QuerySet[Seat]:
    """The player's seat in each finished game against the computer or alone, the latest first."""
    practice = modes_where(lambda traits: (traits.has_levels or traits.solo) and not traits.guided)
    seats = player.seats.filter(game__mode__in=practice, game__status=Status.FINISHED)
    return seats.select_related("game").order_by("-game__ended_at", "-pk")


def practice_record(player: Player, since: datetime | None = None) -> dict[str, Any]:
    """By game, in the form that a browser keeps its own."""
    against_computer = modes_where(lambda traits: traits.has_levels)
    has_a_record = Q(game__mode__in=against_computer) | Q(game__par__isnull=False)
    seats = practice_seats(player).filter(has_a_record, game__branch_of="")
    wanted = list(seats.filter(game__ended_at__gt=since) if since else seats)
    latest = wanted[0].game.ended_at if wanted else since
    return {
        "games": {seat.game.code: _practice_outcome(seat.game, seat.score) for seat in wanted},
        "total": seats.count(),
        "until": latest and latest.isoformat(),
    }


def practised_word_sets(player: Player | None) -> list[WordSet]:
    """With count clues. The classic is always first, as a browser may have results of its own."""
    seats = practice_seats(player) if player else Seat.objects.none()
    kind = "game__language", "game__length"
    found = seats.filter(game__rules=COUNTS.name).values_list(*kind).order_by(*kind).distinct()
    return list(dict.fromkeys([CLASSIC, *(word_set(*one) for one in found)]))


def _practice_outcome(game: Game, score: int | None) -> dict[str, Any]:
    by_par = "solo" if game.traits.solo else "even"
    return {
        "record": by_par if game.par else str(game.level),
        "rules": game.rules,
        "language": game.language,
        "length": game.length,
        "won": game.winner == 0,
        "drawn": game.end_reason == Reason.DRAW,
        "score": None if game.is_assisted else score,
        "par": game.par,
        "assisted": game.is_assisted,
    }


def totals(player: Player, **kwargs: Any) -> dict[str, int]:
    counts = _results(player).aggregate(
        played=Count("pk"),
        wins=Count("pk", filter=_SAME_SEAT_WON),
        draws=Count("pk", filter=_DRAWN),
    )
    return counts | {"losses": counts["played"] - counts["wins"] - counts["draws"]}


def score_counts(player: Player) -> dict[WordSet, dict[int, int]]:
    """How often each score was made in each word set, the most played first."""
    # Colour clues take far fewer guesses, so their scores would not compare.
    scored = (
        _results(player)
        .filter(game__rules=COUNTS.name, score__gt=0)
        .values_list("game__language", "game__length", "score")
        .annotate(Count("pk"))
        .order_by("game__language", "game__length")
    )
    counts: dict[WordSet, dict[int, int]] = {}
    for language, length, score, count in scored:
        counts.setdefault(word_set(language, length), {})[score or 0] = count
    return dict(sorted(counts.items(), key=lambda entry: -sum(entry[1].values())))


@dataclass(frozen=True)
class Rivalry:
    username: str | None
    # Or the nickname by which alone the player knows them.
    guest_name: str | None
    wins: int
    losses: int
    draws: int
    # The code of a game between them, by which to challenge them again. Empty if that cannot be.
    met_in: str

    @property
    def name(self) -> str | None:
        return self.username or self.guest_name


def rivalries(player: Player) -> list[Rivalry]:
    """The most played first."""
    may_meet_again = Q(player__isnull=False) & ~Q(player__in=_blocked_by(player))
    tallies = (
        opponents_seats(player)
        .filter(_within_reach_of(player))
        .values_list(*_WHO)
        .annotate(
            played=Count("pk"),
            lost=Count("pk", filter=_SAME_SEAT_WON),
            drawn=Count("pk", filter=_DRAWN),
            code=Max("game__code", filter=may_meet_again),
        )
        .order_by("-played", "player", "known_as")
    )
    return [
        Rivalry(
            None if alias else user, alias or guest, played - lost - drawn, lost, drawn, code or ""
        )
        for _, alias, user, guest, played, lost, drawn, code in tallies
    ]


class Opponent(NamedTuple):
    name: str
    # The code of a game with them, by which to challenge them again.
    met_in: str


def recent_opponents(player: Player) -> list[Opponent]:
    """Without those whom a quick match brought, or whom the player has blocked."""
    seats = Seat.objects.filter(
        _within_reach_of(player),
        game__seats__player=player,
        game__mode__in=modes_where(lambda traits: traits.on_record),
        game__status=Status.FINISHED,
        game__strangers=False,
        player__isnull=False,
    ).exclude(Q(player=player) | Q(player__in=_blocked_by(player)))
    latest = (
        seats.values_list(*_WHO)
        .annotate(code=Max("game__code"), last_met=Max("game__ended_at"))
        .order_by("-last_met", "player", "known_as")
    )
    return [
        Opponent(alias or user or guest, code)
        for _, alias, user, guest, code, _ in latest[:RECENT_OPPONENTS]
    ]


def _within_reach_of(player: Player) -> Q:
    """Of opponents' seats. With strangers off, only those of friends and of a club's members."""
    if settings.STRANGERS:
        return Q()
    in_a_club = Q(player__in=clubmates_of(player.pk)) & ~Q(known_as="")
    return Q(player__in=friends_of(player.pk)) | in_a_club


def _blocked_by(player: Player) -> QuerySet[Any]:
    return player.blocks.values("blocked")
