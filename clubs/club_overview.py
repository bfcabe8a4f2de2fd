"""A club as one member sees it: for its page, as JSON, and as text for a group chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.names import isolated
from clubs import inbox, weeks
from clubs.challenges import open_to_challenge
from clubs.models import Club, Member, Race
from clubs.offers import quizzes_on_offer, races_on_offer
from clubs.tables import Table, table_of
from common.wording import colon, ordinal, written_date
from daily.dates import local_today, read_day
from daily.series import PUZZLE, Series, dailies_in
from games.room.view import timestamp
from games.stats.inbox import ListedQuiz

MOST_ROWS_SHARED = 10
MOST_OPEN_QUIZZES, MOST_PAST_QUIZZES = 30, 5


@dataclass(frozen=True)
class Overview:
    club: Club
    viewer: Member
    members: list[Member]
    challengeable: set[int]
    tables: list[Table]
    # That of the day shown, by the viewer's calendar.
    week: weeks.Week
    week_before: weeks.Week | None
    # On a Sunday evening west of Greenwich, when the duel is already Monday's.
    week_after: weeks.Week | None
    races: list[Race]
    # The open ones, and then the latest to have closed.
    quizzes: list[ListedQuiz]

    @property
    def days(self) -> list[date]:
        """The two dailies turn over at different moments, so their dates may differ."""
        return sorted({table.day for table in self.tables})

    @property
    def has_scores(self) -> bool:
        return bool(self.week.standings) or any(table.results for table in self.tables)


def day_asked_for(request: HttpRequest, series: Series) -> date:
    """Today unless `?date=` says otherwise, and never a day that has yet to come for the viewer."""
    today, asked = local_today(request, series), request.GET.get("date")
    return min(today, read_day(request, asked, PUZZLE)) if asked else today


def overview_of(request: HttpRequest, club: Club, viewer: Member) -> Overview:
    members = club.members.active().select_related("player").by_name()
    dailies = dailies_in(club.language)
    tables = [table_of(members, viewer, s, day_asked_for(request, s)) for s in dailies]
    mondays = weeks.mondays_of(club, day_asked_for(request, PUZZLE))[:2]
    monday, latest = mondays[0], weeks.monday_of(max(table.day for table in tables))
    shown = {week.monday: week for week in weeks.weeks_of(club, list({*mondays, latest}))}
    return Overview(
        club,
        viewer,
        members,
        open_to_challenge(viewer, members),
        tables,
        shown[monday],
        shown.get(monday - weeks.WEEK),
        shown.get(monday + weeks.WEEK),
        list(races_on_offer().filter(for_club=club).order_by("-active_at")[:3]),
        _quizzes_of(club, viewer),
    )


def _quizzes_of(club: Club, viewer: Member) -> list[ListedQuiz]:
    its, now = quizzes_on_offer().filter(for_club=club), timezone.now()
    current = its.filter(closes_at__gt=now).order_by("-created_at")[:MOST_OPEN_QUIZZES]
    past = its.filter(closes_at__lte=now).order_by("-closes_at")[:MOST_PAST_QUIZZES]
    return inbox.describe([*current, *past], viewer.player_id)


def as_json(overview: Overview) -> dict[str, Any]:
    return {
        "code": overview.club.code,
        "name": overview.club.name,
        "language": overview.club.language,
        "you": overview.viewer.pk,
        "owner": next((member.pk for member in overview.members if member.leads), None),
        "members": [
            {"id": m.pk, "nickname": m.nickname, "can_challenge": m.pk in overview.challengeable}
            for m in overview.members
        ],
        "dates": {table.series.rules: table.day for table in overview.tables},
        "today": {table.series.rules: _rows_of(table) for table in overview.tables},
        "week": _week_as_json(overview.week),
        "races": [race.code for race in overview.races],
        "quizzes": [
            {
                "code": q.code,
                "title": q.title,
                "closes_at": timestamp(q.closes_at),
                "closed": q.closed,
            }
            for q in overview.quizzes
        ],
    }


def _rows_of(table: Table) -> list[dict[str, Any]]:
    boards = table.boards_of(table.results)
    return [
        {
            "nickname": result.member.nickname,
            "score": result.score,
            "place": result.place,
            "guesses": None if boards is None else boards[result.game_id],
        }
        for result in table.results
    ]


def _week_as_json(week: weeks.Week) -> dict[str, Any]:
    fields = ("nickname", "points", "days", "games", "place")
    standings = [{name: getattr(row, name) for name in fields} for row in week.standings]
    return {"monday": week.monday, "final": week.is_final, "standings": standings}


def share_text(overview: Overview, link: str) -> str:
    """It has scores, and no word, clue or invitation."""
    names = {"club": isolated(overview.club.name), "site_name": isolated(settings.SITE_NAME)}
    parts = [_("%(club)s in %(site_name)s") % names]
    week = overview.week
    for table in overview.tables:
        rows = [(r.place, r.member.nickname, _outcome(r.score)) for r in table.results]
        parts += _part(table.title, rows)
    points = [(s.place, s.nickname, _points(s.points)) for s in week.standings]
    monday = written_date(week.monday, "day")
    title = _("Week of %(date)s") % {"date": monday} if week.is_final else _("This week")
    return "\n\n".join([*parts, *_part(title, points), link])


def _outcome(score: int | None) -> str:
    if not score:
        return pgettext("after a player's name", "lost")
    return ngettext("%(count)s guess", "%(count)s guesses", score) % {"count": score}


def _points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": count}


def _part(title: str, rows: Sequence[tuple[int, str, str]]) -> list[str]:
    """Places are written as 1st, since a chat app would renumber a list that began with 1."""
    lines = [
        f"{ordinal(place)} {isolated(name)}{colon()} {result}"
        for place, name, result in rows[:MOST_ROWS_SHARED]
    ]
    if (more := len(rows) - MOST_ROWS_SHARED) > 0:
        # Translators: the last line of a list of players.
        lines.append(ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more})
    return ["\n".join([title, *lines])] if lines else []
