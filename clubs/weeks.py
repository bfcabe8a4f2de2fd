"""Weekly standings. A week is the dailies dated Monday to Sunday, wherever they were played.

An open week is read from its members' attempts by date, so its cost does not grow with the club's
history. A final one is stored before anyone reads it or changes what it was read from, so nothing
has to be on time for that. Whatever rewrites past attempts must first send `history_changing`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from clubs.changes import lock_groups
from clubs.models import Club, Member, Standing
from clubs.places import places_by_points, week_points
from daily.results import with_results
from daily.series import PUZZLE

WEEK = timedelta(days=7)
# By the rules of each daily, a score for each day that it was finished.
Scores = dict[str, list[int | None]]


@dataclass(frozen=True)
class Week:
    monday: date
    standings: list[Standing]

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    @property
    def is_final(self) -> bool:
        return self.monday < _first_open_monday()

    @property
    def winners(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.place == 1]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _first_open_monday() -> date:
    """A week is open until Sunday's dailies have closed in every time zone."""
    now = timezone.now()
    monday = monday_of(now.date())
    return monday if now > PUZZLE.closes_at(monday - timedelta(days=1)) else monday - WEEK


def today_at(utc_offset: timedelta) -> date:
    return PUZZLE.today_at(utc_offset, timezone.now())


def begin_stay(member: Member, utc_offset: timedelta) -> None:
    member.stays.create(utc_offset=utc_offset, first_day=today_at(utc_offset))


def end_stays(member: Member) -> None:
    for stay in member.stays.filter(left_on=None):
        stay.left_on = today_at(stay.utc_offset)
        stay.save()


def mondays_of(club: Club, today: date) -> list[date]:
    """This week's, and then each before it for as long as there has been a club."""
    latest = monday_of(today)
    count = max(0, (latest - monday_of(club.first_day)) // WEEK) + 1
    return [latest - back * WEEK for back in range(count)]


def weeks_of(club: Club, mondays: Sequence[date]) -> list[Week]:
    unstored = [monday for monday in mondays if monday >= _first_unstored_monday(club)]
    stored = club.standings.filter(monday__in=set(mondays) - set(unstored))
    rows = [*stored.select_related("member").order_by("pk"), *_work_out(club, unstored)]
    return [Week(monday, [row for row in rows if row.monday == monday]) for monday in mondays]


def store_final_weeks(club: Club) -> None:
    if not _due(club):
        return
    with transaction.atomic():
        if not lock_groups([club.pk]):
            return
        club.refresh_from_db(fields=["stored_until"])
        if mondays := _due(club):
            Standing.objects.bulk_create(_work_out(club, mondays))
            club.stored_until = mondays[-1] + WEEK
            club.save(update_fields=["stored_until"])


def store_final_weeks_of(player_ids: Sequence[int], **kwargs: Any) -> None:
    for club in Club.objects.filter(members__player__in=player_ids).order_by("pk"):
        store_final_weeks(club)


def _first_unstored_monday(club: Club) -> date:
    # Someone far to the west of the founder can join while it is still the week before.
    return club.stored_until or monday_of(club.first_day) - WEEK


def _due(club: Club) -> list[date]:
    first = _first_unstored_monday(club)
    return [first + number * WEEK for number in range((_first_open_monday() - first) // WEEK)]


def _work_out(club: Club, mondays: Sequence[date]) -> list[Standing]:
    """Unsaved, and in order within each week."""
    if not mondays:
        return []
    members = club.members.exclude(state=Member.State.REMOVED)
    results = with_results().filter(
        player__in=members.values("player"),
        challenge__language=club.language,
        challenge__date__gte=min(mondays),
        challenge__date__lt=max(mondays) + WEEK,
    )
    scores: dict[tuple[date, int], Scores] = defaultdict(lambda: defaultdict(list))
    for player, day, rules, score in results.values_list(
        "player", "challenge__date", "challenge__rules", "score"
    ):
        scores[monday_of(day), player][rules].append(score)

    everyone, rows = members.prefetch_related("stays").by_name(), []
    for monday in mondays:
        played = [m for m in everyone if (monday, m.player_id) in scores and _was_in(m, monday)]
        rows += _ranked([_standing(m, monday, scores[monday, m.player_id]) for m in played])
    return rows


def _was_in(member: Member, monday: date) -> bool:
    """From the week in which they joined, to the last one that they saw out."""
    return any(
        monday_of(stay.first_day) <= monday < monday_of(stay.left_on or date.max)
        for stay in member.stays.all()
    )


def _standing(member: Member, monday: date, scores: Scores) -> Standing:
    played = [len(in_one_daily) for in_one_daily in scores.values()]
    return Standing(
        club_id=member.group_id,
        monday=monday,
        member=member,
        points=week_points(scores),
        days=max(played),
        games=sum(played),
    )


def _ranked(rows: list[Standing]) -> list[Standing]:
    for row, place in zip(rows, places_by_points([row.points for row in rows]), strict=True):
        row.place = place
    return sorted(rows, key=lambda row: row.place)
