"""Ending a round. Each board keeps its own time, so a round is over when its last board is."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from clubs.changing import lock_groups, require_leader
from clubs.models import Entry, Member, Race, Round
from clubs.nudges import nudge
from clubs.places import places_by_score, round_points
from clubs.races import boards
from games.models import OPEN_STATUSES, Seat
from games.refusals import Refusal
from games.room import downtime
from games.room.changing import lock_games_of
from games.room.state import Room
from games.upkeep.timekeeping import bring_up_to_date


def deadline_of(round_: Round, now: datetime) -> datetime | None:
    """Of a round that is under way. An outage is given back, as it is to each board."""
    if round_.ended_at or round_.deadline_at is None or round_.downtime is None:
        return None
    return round_.deadline_at + (downtime.total(now) - round_.downtime)


def on_board_changed(room: Room, **kwargs: Any) -> None:
    if room.game.race_code:
        nudge(room.game.race_code)


def on_board_ended(room: Room, **kwargs: Any) -> None:
    if code := room.game.race_code:
        # After the commit, or two last boards could each see the other as open.
        transaction.on_commit(lambda: close_finished(race__code=code), robust=True)


def close_finished(**which: Any) -> None:
    """Every server also does this each second, in case one died just after a last guess."""
    in_play = Entry.objects.filter(round=OuterRef("pk"), game__status__in=OPEN_STATUSES)
    under_way = Round.objects.filter(ended_at=None, deadline_at__isnull=False, **which)
    for round_ in under_way.filter(~Exists(in_play)):
        _close(round_, early=False)


def settle(race: Race) -> None:
    """Apply the time on access, so that no ending waits for a scheduler."""
    round_, now = race.latest_round(), timezone.now()
    if (deadline := deadline_of(round_, now)) is None:
        return
    if now >= deadline:
        bring_up_to_date(boards.still_open(round_.entries.all()))
    close_finished(race=race)


def end_early(race: Race, host: Member, number: int | None) -> None:
    """`number` names the round that the host meant, so that a late repeat cannot end the next."""
    require_leader(host)
    round_ = race.latest_round()
    if round_.deadline_at is None:
        raise Refusal("not_started", "This race has not started yet.")
    if number in {None, round_.number}:
        _close(round_, early=True)


def _close(round_: Round, *, early: bool) -> None:
    entries = round_.entries.all()
    while True:
        with transaction.atomic():
            known = set(entries.values_list("pk", flat=True))
            lock_games_of(entries)
            lock_groups([round_.race_id])
            if set(entries.values_list("pk", flat=True)) != known:
                continue  # A latecomer's board is not locked yet.
            in_play = bool(boards.still_open(entries))
            unended = Round.objects.filter(pk=round_.pk, ended_at=None)
            is_over = early or not in_play
            if is_over and unended.update(ended_at=timezone.now(), ended_early=in_play):
                _score(round_)
            return


def _score(round_: Round) -> None:
    seats = Seat.objects.filter(game__entry__round=round_, index=0)
    for code in seats.filter(score=None).values_list("game__code", flat=True):
        boards.unseal(code)
    score_on = dict(seats.values_list("game", "score"))
    entries = list(round_.entries.filter(member__in=boards.racers_in(round_)))
    scores = [score_on[entry.game_id] for entry in entries]
    for entry, score, place, points in zip(
        entries, scores, places_by_score(scores), round_points(scores), strict=True
    ):
        entry.place, entry.points = score and place, points
    Entry.objects.bulk_update(entries, ["place", "points"])
