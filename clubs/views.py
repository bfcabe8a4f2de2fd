"""The pages of clubs and races. A racer's board is the ordinary game page."""

import random
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from chat.models import Decision
from chat.restrictions import longest_of
from clubs import actions, club_overview, quizzes, race_overview, reports, weeks
from clubs.membership import club_nickname, is_removed, usual_nickname
from clubs.models import QUIZZES_KEPT_FOR, Club, Member, Quiz, Race
from clubs.places import WEEKLY_RULE
from clubs.rounds import MOST_ROUNDS
from clubs.tables import table_of
from daily.dates import local_today
from daily.series import PUZZLE, Series, dailies_in
from games.commands.registry import read_form
from games.models import Game
from games.refusals import Refusal
from games.web.languages import language_for, usual_word_set
from games.web.links import shared_origin_of
from games.web.responses import Route, address_of, qr_code_of, route
from games.web.visitors import player_or_new_guest
from lists import saved
from lists.words import Word
from solver.word_sets import word_set

Context = dict[str, Any]

# Of each field of a refused form, which is shown again.
LONGEST_KEPT = 2000
LEAVERS_LISTED_FOR = timedelta(days=1)
WEEKS_A_PAGE = 8
BOARDS_A_PAGE = 24
MINUTES = (2, 3, 5, 10, 15, 30, 60)


def form_page(
    request: HttpRequest,
    template: str,
    context: Callable[[], Context],
    submit: Callable[[], HttpResponse],
) -> HttpResponse:
    """Act on a form, or show it again with the refusal and what was typed."""
    if request.method != "POST":
        return render(request, template, {"error": "", "error_code": "", "typed": {}} | context())
    try:
        return submit()
    except Refusal as refusal:
        typed = {name: text[:LONGEST_KEPT] for name, text in request.POST.items()}
        refused = {"error": refusal.message, "error_code": refusal.code, "typed": typed}
        return render(request, template, context() | refused, status=refusal.status)


def members_page(template: str) -> Callable[[Callable[..., Context]], Route]:
    """A page for members, whose forms name an `action`. Anyone else gets the invitation."""

    def decorate(context_for: Callable[..., Context]) -> Route:
        @ensure_csrf_cookie
        @route("GET", "POST")
        @wraps(context_for)
        def page(
            request: HttpRequest, kind: type[Club] | type[Race], code: str, **arguments: Any
        ) -> HttpResponse:
            group, member = actions.look_up(request, kind, code)
            if member is None:
                return _invitation(request, group)
            visit = actions.Visit(group, member, address_of(request))
            own = {"group": group, "you": member}
            return form_page(
                request,
                template,
                lambda: own | context_for(request, group, member, **arguments),
                lambda: _act(request, visit),
            )

        return page

    return decorate


def _act(request: HttpRequest, visit: actions.Visit) -> HttpResponse:
    name = request.POST.get("action", "")
    if name == "join":  # They already have, in another tab or with a reply that was lost.
        return redirect(visit.group)
    action = actions.action_for(visit, name)
    if game := action.run(visit, read_form(request.POST.dict(), action.shape)):
        return redirect(game)
    if action.notice:
        messages.success(request, action.notice)
    is_still_in = Member.objects.active().filter(pk=visit.member.pk).exists()
    return redirect(visit.group if is_still_in else "home")


def _invitation(request: HttpRequest, group: Club | Race) -> HttpResponse:
    def context() -> Context:
        player = find_player(request)
        club_id = group.for_club_id if isinstance(group, Race) else None
        return {
            "group": group,
            "is_closed": isinstance(group, Race) and group.has_closed,
            "leader": group.members.filter(leads=True).first,
            "now": timezone.now(),
            "is_removed": is_removed(group, player),
            "club_nickname": club_nickname(group, player),
            "suspension": player and longest_of(player.pk, Decision.Action.SUSPEND),
            "typed": {"nickname": usual_nickname(player, club_id)},
        }

    def submit() -> HttpResponse:
        if request.POST.get("action") == "report" and isinstance(group, Quiz):
            reason = request.POST.get("reason", "")
            reports.report_group(player_or_new_guest(request), group, reason)
            messages.success(request, reports.THANKS)
            return redirect("home")
        if request.POST.get("action") != "join":
            raise Refusal("not_a_member", f"You are not in this {group.noun}.")
        member = actions.join(request, group, request.POST.get("nickname", ""))
        if isinstance(group, Quiz) and not member.leads:
            return redirect(quizzes.next_board(group, member) or group)
        # A latecomer has no time to lose.
        board = Game.objects.filter(entry__member=member, ended_at=None).first()
        return redirect(board or group)

    return form_page(request, f"{group.noun}/invitation.html", context, submit)


def link_to(request: HttpRequest, group: Club | Race) -> Context:
    link = shared_origin_of(request) + group.get_absolute_url()
    return {"link": link, "qr_code": qr_code_of(link)}


@members_page("groups/settings.html")
def settings_page(request: HttpRequest, group: Club | Race, member: Member) -> Context:
    by_name, was_removed = group.members.order_by("key"), Q(state=Member.State.REMOVED)
    has_just_left = Q(left_at__gt=timezone.now() - LEAVERS_LISTED_FOR)
    return {
        "is_club": isinstance(group, Club),
        "days_kept": QUIZZES_KEPT_FOR.days,
        "now": timezone.now(),
        "has_set_words": isinstance(group, Race) and reports.may_report_words(member, group),
        "other": None,  # Its forms are about nobody else.
        "members": by_name.active(),
        "gone": by_name.filter(was_removed | has_just_left) if member.leads else [],
    }


@members_page("groups/member.html")
def member_page(request: HttpRequest, group: Club | Race, member: Member, other_id: int) -> Context:
    other = member.fellow(other_id)
    is_blocked = member.player.blocks.filter(blocked=other.player_id).exists()
    return {"other": other, "is_blocked": is_blocked}


@ensure_csrf_cookie
@route("GET", "POST")
def new_club(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        language = language_for(request, find_player(request)).code
        wanted = read_form(request.POST.dict() | {"language": language}, actions.NewClub)
        return redirect(actions.found_club(request, wanted).group)

    def context() -> Context:
        player = find_player(request)
        language = language_for(request, player).code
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
        "rule": WEEKLY_RULE,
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


@ensure_csrf_cookie
@route("GET", "POST")
def new_race(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("club")
    club = actions.admit(request, Club, code)[0] if code else None
    listed = saved.find(request, request.GET["list"]) if request.GET.get("list") else None
    parts = _parts_of(listed.entries) if listed else {}
    usual = usual_word_set(find_player(request))
    language = club.language if club else usual.language.code
    form = {"language": language, "length": usual.length} | request.POST.dict()

    def submit() -> HttpResponse:
        word = request.POST.get("word", "").strip() or None
        wanted = read_form(form | {"word": word, "club": code}, actions.NewRace)
        if listed:
            if (words := parts.get(request.POST.get("part", ""))) is None:
                raise Refusal("bad_request", "The list has changed. Check it, and try again.")
            if request.POST.get("shuffle"):
                words = random.sample(words, len(words))
            wanted.language = listed.language
            wanted.words = [actions.SetWord(one.spelling or one.word, one.hint) for one in words]
        return redirect(actions.found_race(request, wanted).group)

    def context() -> Context:
        nickname = usual_nickname(find_player(request), club.pk if club else None)
        return {
            "club": club,
            "list": listed,
            "parts": [(part, *part.split("-")) for part in parts],
            "most_rounds": MOST_ROUNDS,
            "language": form["language"],
            "length": form["length"],
            "limits": [(str(minutes * 60), minutes) for minutes in MINUTES],
            "typed": {"nickname": nickname, "seconds": str(actions.USUAL_SECONDS)},
        }

    return form_page(request, "race/new.html", context, submit)


def _parts_of(words: list[Word]) -> dict[str, list[Word]]:
    """As much of a list as one race can take, by a name such as "101-150"."""
    return {
        f"{at + 1}-{min(at + MOST_ROUNDS, len(words))}": words[at : at + MOST_ROUNDS]
        for at in range(0, len(words), MOST_ROUNDS)
    }


def _race_context(request: HttpRequest, race: Race, member: Member, is_screen: bool) -> Context:
    theirs = member.player.memberships.active().values("group")
    return link_to(request, race) | {
        "race": race_overview.overview_of(race).view_for(member.pk),
        "is_screen": is_screen,
        # A list's lengths are mixed, so the page's script tells each one.
        "words": (word_set(race.language) if race.list_size else race.word_set).label,
        "site_name": shared_origin_of(request).partition("://")[2],
        "club": Club.objects.filter(races=race, pk__in=theirs).first(),
    }


@members_page("race/page.html")
def race_page(request: HttpRequest, race: Race, member: Member) -> Context:
    return _race_context(request, race, member, is_screen=False)


@members_page("race/screen.html")
def race_screen(request: HttpRequest, race: Race, member: Member) -> Context:
    return _race_context(request, race, member, is_screen=True)
