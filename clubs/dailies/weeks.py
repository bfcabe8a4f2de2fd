"""Weekly standings. A week is the dailies dated Monday to Sunday, wherever they were played."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from clubs.models import Club, Member
from clubs.places import daily_points, places_by_points, week_points
from daily.series import PUZZLE
from daily.tallies import with_results

WEEK = timedelta(days=7)
FORMER_MEMBER = "Former member"


@dataclass(frozen=True)
class Standing:
    member: Member
    points: int
    days: int
    place: int

    @property
    def nickname(self) -> str:
        return self.member.nickname if self.member.is_active else FORMER_MEMBER


@dataclass(frozen=True)
class Week:
    monday: date
    standings: list[Standing]

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    @property
    def is_final(self) -> bool:
        """Whether Sunday's dailies have closed in every time zone."""
        return timezone.now() > PUZZLE.closes_at(self.sunday)

    @property
    def winners(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.place == 1]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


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
    members = club.members.exclude(state=Member.State.REMOVED)
    results = with_results().filter(
        player__in=members.values("player"),
        challenge__date__gte=min(mondays),
        challenge__date__lt=max(mondays) + WEEK,
    )
    points: dict[tuple[date, int], Counter[date]] = defaultdict(Counter)
    for player, day, rules, score in results.values_list(
        "player", "challenge__date", "challenge__rules", "score"
    ):
        points[monday_of(day), player][day] += daily_points(rules, score)

    everyone = list(members.prefetch_related("stays").order_by("key", "pk"))
    return [
        _week(monday, [(m, points[monday, m.player_id]) for m in everyone if _was_in(m, monday)])
        for monday in mondays
    ]


def _was_in(member: Member, monday: date) -> bool:
    """From the week in which they joined, to the last one that they saw out."""
    return any(
        monday_of(stay.first_day) <= monday < monday_of(stay.left_on or date.max)
        for stay in member.stays.all()
    )


def _week(monday: date, earned: list[tuple[Member, Counter[date]]]) -> Week:
    played = [(member, week_points(days.values()), len(days)) for member, days in earned if days]
    places = places_by_points([total for _, total, _ in played])
    standings = [Standing(*row, place) for row, place in zip(played, places, strict=True)]
    return Week(monday, sorted(standings, key=lambda standing: standing.place))
