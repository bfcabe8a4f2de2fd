"""A club's pages."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from clubs.dailies import weeks
from clubs.dailies.sharing import share_text
from clubs.dailies.tables import table_of
from clubs.groups.finding import usual_nickname
from clubs.models import Club, Member
from clubs.places import WEEKLY_RULE
from clubs.web import entering
from clubs.web.forms import Context, form_page, invitation_to, members_page
from clubs.web.overview import day_asked_for, overview_of
from daily.dates import local_today
from daily.series import PUZZLE, SERIES, Series
from games.commands.registry import read_form
from games.web.responses import route
from games.web.sharing import shared_origin_of

WEEKS_A_PAGE = 8
BOARDS_A_PAGE = 24


@ensure_csrf_cookie
@route("GET", "POST")
def new(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        wanted = read_form(request.POST.dict(), entering.NewClub)
        return redirect(entering.found_club(request, wanted).group)

    def context() -> Context:
        return {"typed": {"nickname": usual_nickname(find_player(request))}}

    return form_page(request, "club/new.html", context, submit)


@members_page("club/page.html")
def page(request: HttpRequest, club: Club, member: Member) -> Context:
    overview = overview_of(request, club, member)
    todays = {series: local_today(request, series) for series in SERIES.values()}
    day_before = overview.days[-1] - timedelta(days=1)
    return invitation_to(request, club) | {
        "overview": overview,
        "is_today": all(table.day == todays[table.series] for table in overview.tables),
        "day_before": day_before if day_before >= weeks.monday_of(club.first_day) else None,
        "rule": WEEKLY_RULE,
        "share_text": share_text(club, overview.tables, overview.week, shared_origin_of(request)),
        "todays": [(series, day, series.ends_everywhere_at(day)) for series, day in todays.items()],
        "now": timezone.now(),
    }


@members_page("club/weeks.html")
def past_weeks(request: HttpRequest, club: Club, member: Member) -> Context:
    mondays = weeks.mondays_of(club, local_today(request, PUZZLE))[1:]
    shown = Paginator(mondays, WEEKS_A_PAGE).get_page(request.GET.get("page"))
    listed = weeks.weeks_of(club, list(shown)) if mondays else []
    return {"page": shown, "weeks": listed}


@members_page("club/boards.html")
def boards(request: HttpRequest, club: Club, member: Member, series: Series) -> Context:
    table = table_of(list(club.members.active()), member, series, day_asked_for(request, series))
    shown = Paginator(table.results, BOARDS_A_PAGE).get_page(request.GET.get("page"))
    guesses = table.boards_of(list(shown))
    listed = [] if guesses is None else [(result, guesses[result.game_id]) for result in shown]
    return {"table": table, "page": shown, "boards": listed, "parameter": f"date={table.day}&page"}
