"""A quiz's or a race's results: the table, its download, and the boards by word and by player."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, override, pgettext
from django.utils.translation import gettext as _

from clubs import actions, quizzes, results, spreadsheet
from clubs.models import Member, Quiz, Race, Round
from clubs.results import Played, Row
from games.refusals import Refusal
from games.web.responses import route

BOARDS_A_PAGE = 30
HARDEST_LISTED = 5


@route("GET")
def table_page(request: HttpRequest, kind: type[Race], code: str) -> HttpResponse:
    race, leader = _admit_leader(request, kind, code)
    rounds, ranking = _read_table(race, leader)
    rows = [row for _place, row in ranking]
    if is_by_name := request.GET.get("by") == "name":
        ranking.sort(key=lambda pair: pair[1].member.sort_key())
    columns = results.columns_of(rounds, rows)
    hardest = results.hardest_first(columns)
    states = {cell.state for row in rows for cell in row.boards}
    marks = _marks()
    context = {
        "columns": columns,
        "ranking": [(place, row, _marks_of(row, rounds, marks)) for place, row in ranking],
        "is_by_name": is_by_name,
        "legend": [mark for state, mark in marks.items() if state in states],
        "finished": sum(all(cell and cell.is_finished for cell in row.cells) for row in rows),
        "hardest": hardest[:HARDEST_LISTED] if len(hardest) > 1 else [],
        "is_too_early": any(column.finished < results.FEWEST_TO_JUDGE for column in hardest),
        "unjudged": len(columns) - len(hardest),
        "not_started": _yet_to_start(race, leader),
    }
    return _render(request, "results/table.html", race, leader, context)


@route("GET")
def download(request: HttpRequest, kind: type[Race], code: str) -> HttpResponse:
    race, leader = _admit_leader(request, kind, code)
    separator = spreadsheet.SEPARATORS.get(request.GET.get("separator", "comma"))
    if separator is None:
        raise Refusal("bad_request", "`separator` must be comma or semicolon.")
    rounds, ranking = _read_table(race, leader)
    # Programs are promised English, so the page's links ask for their reader's language.
    with override(get_language() if "translated" in request.GET else "en"):
        table, name = _table_to_download(race, rounds, ranking), _file_name(race)
    response = HttpResponse(
        spreadsheet.as_csv(table, separator), content_type="text/csv; charset=utf-8"
    )
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _table_to_download(
    race: Race, rounds: Sequence[Round], ranking: Sequence[tuple[int | None, Row]]
) -> list[Sequence[str | int | None]]:
    is_quiz = isinstance(race, Quiz)
    numbered = _("Word %(number)s: %(word)s") if is_quiz else _("Round %(number)s: %(word)s")
    headings = [
        _("Nickname"),
        pgettext("in a ranking", "Place"),
        *([] if is_quiz else [_("Points")]),
        _("Words found"),
        _("Guesses"),
    ]
    headings += [
        numbered % {"number": one.number, "word": one.written} + (one.hint and f" ({one.hint})")
        for one in rounds
    ]
    marks = _marks()
    table: list[Sequence[str | int | None]] = [headings]
    for place, row in ranking:
        totals = [*([] if is_quiz else [row.points]), len(row.scores), row.guesses]
        cells = [(cell.score or marks[cell.state][1]) if cell else None for cell in row.cells]
        table.append([row.member.nickname, place, *totals, *cells])
    return table


def _file_name(race: Race) -> str:
    if isinstance(race, Quiz):
        title = slugify(race.title, allow_unicode=True) or _("Quiz")
    else:
        title = _("Race")
    parts = title, str(timezone.localdate(race.created_at)), _("Results")
    return slugify(" ".join(parts), allow_unicode=True) + ".csv"


@route("GET")
def words_page(request: HttpRequest, kind: type[Race], code: str) -> HttpResponse:
    race, member = actions.admit(request, kind, code)
    rounds = results.rounds_open_to(race, member)
    columns = results.columns_of(rounds, results.rows_of(race, rounds))
    return _render(request, "results/words.html", race, member, {"columns": columns})


@route("GET")
def word_page(request: HttpRequest, kind: type[Race], code: str, number: int) -> HttpResponse:
    race, member = actions.admit(request, kind, code)
    rounds = {round_.number: round_ for round_ in results.rounds_open_to(race, member)}
    if (round_ := rounds.get(number)) is None:
        raise _refusal_of(race, number)
    rows = results.rows_of(race, [round_])
    context = _page_of_boards(request, race, results.best_first(round_, rows)) | {
        "column": results.columns_of([round_], rows)[0],
        "before": max((other for other in rounds if other < number), default=None),
        "after": min((other for other in rounds if other > number), default=None),
    }
    return _render(request, "results/word.html", race, member, context)


@route("GET")
def player_page(request: HttpRequest, kind: type[Race], code: str, member_id: int) -> HttpResponse:
    race, leader = _admit_leader(request, kind, code)
    other = race.members.active().filter(pk=member_id).first()
    if other is None:
        raise Refusal("not_found", _("That player has gone."))
    rounds = results.rounds_open_to(race, leader)
    cells = results.cells_of(race, other.entries.all())
    row = Row(other, [cells.get((other.pk, round_.pk)) for round_ in rounds])
    played = [Played(other, one, cell) for one, cell in zip(rounds, row.cells, strict=True) if cell]
    context = _page_of_boards(request, race, played) | {"row": row}
    return _render(request, "results/player.html", race, leader, context)


def _admit_leader(request: HttpRequest, kind: type[Race], code: str) -> tuple[Race, Member]:
    race, member = actions.look_up(request, kind, code)
    if member is None or not member.leads:
        if isinstance(race, Quiz):
            title = _("Only for the setter")
            message = _("Only this quiz's setter can see these results.")
        else:
            title = _("Only for the host")
            message = _("Only this race's host can see these results.")
        raise Refusal("forbidden" if member else "not_a_member", message, title=title)
    return race, member


def _refusal_of(race: Race, number: int) -> Refusal:
    if not isinstance(race, Quiz):
        return Refusal("forbidden", _("You can see a round's boards once it has ended."))
    if race.rounds.filter(number=number).exists():
        return Refusal(
            "forbidden", _("These boards are only for those who have finished this word.")
        )
    return Refusal("not_found", _("This quiz has no word with that number."))


def _read_table(race: Race, leader: Member) -> tuple[list[Round], list[tuple[int | None, Row]]]:
    if isinstance(race, Quiz):
        quizzes.mark_seen(race)
    rounds = results.rounds_open_to(race, leader)
    rank = results.ranked_by_solved if isinstance(race, Quiz) else results.ranked_by_points
    return rounds, rank(results.rows_of(race, rounds))


def _marks() -> dict[str, tuple[str, str]]:
    """By a cell's state: its mark in the table, and its name there and in the download."""
    return {
        "missed": ("\N{MULTIPLICATION SIGN}", pgettext("of a word", "Not found")),
        "playing": ("…", _("Still playing")),
        "unfinished": ("◐", _("Not finished")),
    }


def _marks_of(
    row: Row, rounds: Sequence[Round], by_state: dict[str, tuple[str, str]]
) -> list[tuple[str, str, str]]:
    """For each cell: where its board is on the player's pages, its mark, and the mark's name."""
    marks: list[tuple[str, str, str]] = []
    boards = 0
    for round_, cell in zip(rounds, row.cells, strict=True):
        if cell is None:
            marks.append(("", "", ""))
            continue
        page = f"?page={boards // BOARDS_A_PAGE + 1}" if boards >= BOARDS_A_PAGE else ""
        mark, name = by_state.get(cell.state, (str(cell.guesses), ""))
        marks.append((f"players/{row.member.pk}{page}#word-{round_.number}", mark, name))
        boards += 1
    return marks


def _yet_to_start(race: Race, setter: Member) -> list[Member] | None:
    """Of the members of a quiz's club, if it has one and the setter is still in it."""
    if not isinstance(race, Quiz) or race.for_club_id is None:
        return None
    in_club = Member.objects.active().filter(group=race.for_club_id).by_name()
    if all(member.player_id != setter.player_id for member in in_club):
        return None
    is_not_awaited = Q(leads=True) | Q(state=Member.State.REMOVED) | Q(entries__isnull=False)
    not_awaited = set(
        race.members.filter(is_not_awaited).values_list("player", flat=True).distinct()
    )
    return [member for member in in_club if member.player_id not in not_awaited]


def _page_of_boards(request: HttpRequest, race: Race, played: Sequence[Played]) -> dict[str, Any]:
    page = Paginator(played, BOARDS_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "boards": results.with_guesses(race, list(page))}


def _render(
    request: HttpRequest, template: str, race: Race, member: Member, context: dict[str, Any]
) -> HttpResponse:
    title = race.title if isinstance(race, Quiz) else ""
    own = {"group": race, "you": member, "is_quiz": isinstance(race, Quiz), "quiz_title": title}
    return render(request, template, own | context)
