"""The totals of each day, kept up by counting each stored guess once, in the order of its id.

A game counts on the day of its first guess, and a player on each day that they guess. No move does
any work for this, and nothing is locked until a batch is saved, so any process may count.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from games.models import Guess, Seat
from games.modes import TRAITS
from hosting.models import Bookmark, DaysPlayed, Merge, Total

# The figures. A mode's and a language's are its code after a prefix.
GAMES, MODE, LANGUAGE, PLAYERS = "games", "mode ", "language ", "players"
# Players whose first day it was; those of them who have played since; those whose latest it is.
NEW, CAME_BACK, LATEST = "new", "came back", "latest"

# Figures of players are right for this many days back.
DAYS_SHOWN = 30
BATCH = 2000
# On PostgreSQL a guess may be committed after others with higher ids, but not this many.
OVERTAKEN_BY = 500
REST_SECONDS = 0.05

Changes = Counter[tuple[date, str]]


class Played(NamedTuple):
    id: int
    seat_id: int
    made_at: datetime


def guesses_left() -> QuerySet[Guess]:
    return Guess.objects.filter(pk__gt=_bookmark().last_guess).order_by("pk")


def count_everything(rest: float = 0) -> None:
    while count_a_batch():
        time.sleep(rest)


def count_in_the_background() -> None:
    """It rests between batches, so that a long history does not hold up moves."""
    count_everything(REST_SECONDS)


def count_if_little_is_left() -> datetime | None:
    """For a page, which cannot wait. If more than a batch is left, gives the time reached."""
    left = guesses_left().values_list("made_at", flat=True)
    if left[BATCH : BATCH + 1]:  # `exists` would drop the order, and with it the index.
        return left.first()
    count_a_batch()
    return None


def count_a_batch() -> bool:
    """Says whether there may be more."""
    bookmark = _bookmark()
    # Before the seats, so that a seat which still names a guest has their merge yet to come.
    merges = list(Merge.objects.all()[:BATCH])
    guesses = Guess.objects.order_by("pk").values_list(*Played._fields)
    late = list(guesses.filter(pk__in=bookmark.gaps))
    fresh = list(guesses.filter(pk__gt=bookmark.last_guess)[:BATCH])
    if not (batch := [Played(*row) for row in late + fresh]) and not merges:
        return False

    changes, days_of = _games_and_days(batch)
    players = _add_players(changes, days_of, merges)
    totals = _totals_after(changes)
    last = fresh[-1][0] if fresh else bookmark.last_guess
    passed = range(max(bookmark.last_guess, last - OVERTAKEN_BY) + 1, last)
    gaps = {*bookmark.gaps, *passed} - {guess.id for guess in batch}

    with transaction.atomic():
        # If another process has counted meanwhile, all that was read here is out of date.
        if not Bookmark.objects.filter(pk=bookmark.pk, version=bookmark.version).update(
            version=F("version") + 1,
            last_guess=last,
            gaps=sorted(gap for gap in gaps if gap > last - OVERTAKEN_BY),
        ):
            return True
        Total.objects.bulk_create(
            totals, update_conflicts=True, unique_fields=["date", "figure"], update_fields=["count"]
        )
        DaysPlayed.objects.bulk_create(
            players, update_conflicts=True, unique_fields=["player_id"], update_fields=["days"]
        )
        guests = [merge.guest_id for merge in merges]
        DaysPlayed.objects.filter(pk__in=guests).delete()
        Merge.objects.filter(pk__in=guests).delete()
    return BATCH in (len(fresh), len(merges))


def _bookmark() -> Bookmark:
    return Bookmark.objects.get_or_create(pk=1)[0]


def _games_and_days(batch: list[Played]) -> tuple[Changes, dict[int, set[str]]]:
    """The games that these guesses began, and the days on which each player made one."""
    # Lists of ids, not joins: with stale statistics PostgreSQL would read whole tables.
    guessing = Seat.objects.filter(pk__in={guess.seat_id for guess in batch})
    game_of = dict(guessing.values_list("pk", "game"))
    seats = Seat.objects.filter(game__in=set(game_of.values())).values_list(
        "pk", "game", "index", "player", "game__mode", "game__language", named=True
    )
    seat_by_id = {seat.pk: seat for seat in seats}
    seat_at = {(seat.game, seat.index): seat for seat in seat_by_id.values()}
    openings = Guess.objects.filter(seat__in=list(seat_by_id), number=1).values_list("pk", "seat")
    first_of = {seat_by_id[seat].game: pk for pk, seat in sorted(openings, reverse=True)}

    changes: Changes = Counter()
    days_of: dict[int, set[str]] = defaultdict(set)
    for guess in batch:
        if not (seat := seat_by_id.get(guess.seat_id)):  # It has just been deleted.
            continue
        day, mode = guess.made_at.date(), seat.game__mode
        if first_of.get(seat.game) == guess.id:
            changes.update(
                (day, figure) for figure in (GAMES, MODE + mode, LANGUAGE + seat.game__language)
            )
        holder = seat_at[seat.game, 0] if TRAITS[mode].shared_device else seat
        if holder.player:
            days_of[holder.player].add(day.isoformat())
    return changes, days_of


def _add_players(
    changes: Changes, days_of: dict[int, set[str]], merges: list[Merge]
) -> list[DaysPlayed]:
    """Takes back what each player added to the totals before, and adds what they do now."""
    merged_into = {merge.guest_id: merge.player_id for merge in merges}
    stored = DaysPlayed.objects.filter(pk__in={*days_of, *merged_into, *merged_into.values()})
    before: dict[int, list[str]] = dict(stored.values_list("pk", "days"))
    after: dict[int, set[str]] = defaultdict(set)
    for player_id, days in [*before.items(), *days_of.items()]:
        heir = player_id
        while heir in merged_into:
            heir = merged_into[heir]
        after[heir].update(days)

    for player_id in before.keys() & merged_into:
        changes.subtract(_share_of(before[player_id]))
    rows = []
    for player_id, played in after.items():
        old, new = before.get(player_id, []), sorted(played)
        if new != old:
            changes.subtract(_share_of(old))
            changes.update(_share_of(new))
            del new[2 : -DAYS_SHOWN - 1]
            rows.append(DaysPlayed(player_id=player_id, days=new))
    return rows


def _share_of(played: list[str]) -> Iterable[tuple[date, str]]:
    if days := [date.fromisoformat(day) for day in played]:
        yield from ((day, PLAYERS) for day in days)
        yield from ((days[0], NEW), (days[-1], LATEST))
        if len(days) > 1:
            yield days[0], CAME_BACK


def _totals_after(changes: Changes) -> list[Total]:
    changed = {key: change for key, change in changes.items() if change}
    stored = Total.objects.filter(date__in={day for day, _ in changed})
    before = {(day, name): n for day, name, n in stored.values_list("date", "figure", "count")}
    return [
        Total(date=day, figure=figure, count=before.get((day, figure), 0) + change)
        for (day, figure), change in changed.items()
    ]
