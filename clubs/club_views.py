"""A club's pages: founding it, its tables, its past weeks and its members' boards."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from clubs import actions, club_overview, weeks
from clubs.membership import usual_nickname
from clubs.models import Club, Member
from clubs.places import BEST_GAMES, POINTS_BELOW
from clubs.tables import table_of
from clubs.views import link_to, members_page
from common.wording import written_date
from daily.dates import local_today
from daily.series import PUZZLE, Series, dailies_in
from games.commands.registry import read_form
from games.web.forms import Context, form_page
from games.web.languages import language_for, named_language, usual_word_set
from games.web.links import shared_origin_of
from games.web.responses import route

WEEKS_A_PAGE = 8
BOARDS_A_PAGE = 24


@ensure_csrf_cookie
@route("GET", "POST")
def new_club(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        language = language_for(request, find_player(request)).code
        wanted = read_form(request.POST.dict() | {"language": language}, actions.NewClub)
        return redirect(actions.found_club(request, wanted).group)

    def context() -> Context:
        player = find_player(request)
        language = (named_language(request) or usual_word_set(player).language).code
        return {"typed": {"nickname": usual_nickname(player)}, "language": language}

    return form_page(request, "club/new.html", context, submit)


@members_page("club/page.html")
def club_page(request: HttpRequest, club: Club, member: Member) -> Context:
    overview = club_overview.overview_of(request, club, member)
    todays = {series: local_today(request, series) for series in dailies_in(club.language)}
    day_before = overview.days[-1] - timedelta(days=1)
    return link_to(request, club) | {
        "overview": overview,
        "is_today": all(table.day == todays[table.series] for table in overview.tables),
        "day_before": day_before if day_before >= weeks.monday_of(club.first_day) else None,
        "days": [written_date(day, "weekday") for day in overview.days],
        "best_games": BEST_GAMES,
        "points_below": POINTS_BELOW,
        "share_text": club_overview.share_text(overview, shared_origin_of(request)),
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
def club_boards(request: HttpRequest, club: Club, member: Member, series: Series) -> Context:
    day = club_overview.day_asked_for(request, series)
    table = table_of(list(club.members.active()), member, series.in_language(club.language), day)
    shown = Paginator(table.results, BOARDS_A_PAGE).get_page(request.GET.get("page"))
    guesses = table.boards_of(list(shown))
    listed = [] if guesses is None else [(result, guesses[result.game_id]) for result in shown]
    return {"table": table, "page": shown, "boards": listed, "parameter": f"date={table.day}&page"}
