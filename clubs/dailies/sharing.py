"""A club's tables as text for a group chat. It has scores, and no word, clue or invitation."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize
from django.utils.formats import date_format

from accounts.writing import isolated
from clubs.dailies.tables import Table
from clubs.dailies.weeks import Week
from clubs.models import Club

MOST_ROWS = 10


def share_text(club: Club, tables: Sequence[Table], week: Week, link: str) -> str:
    parts = [f"{isolated(club.name)} in The Word Game"]
    for table in tables:
        rows = [(r.place, r.member.nickname, _outcome(r.score)) for r in table.results]
        parts += _part(table.title, rows)
    points = [
        (s.place, s.nickname, f"{s.points} point{pluralize(s.points)}") for s in week.standings
    ]
    title = f"Week of {date_format(week.monday, 'j F')}" if week.is_final else "This week"
    return "\n\n".join([*parts, *_part(title, points), link])


def _outcome(score: int | None) -> str:
    return f"{score} guess{pluralize(score, 'es')}" if score else "lost"


def _part(title: str, rows: Sequence[tuple[int, str, str]]) -> list[str]:
    """Places are written as 1st, since a chat app would renumber a list that began with 1."""
    lines = [
        f"{ordinal(place)} {isolated(name)}: {result}" for place, name, result in rows[:MOST_ROWS]
    ]
    if len(rows) > MOST_ROWS:
        lines.append(f"and {len(rows) - MOST_ROWS} more")
    return ["\n".join([title, *lines])] if lines else []
