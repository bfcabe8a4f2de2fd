"""The pages that every kind of group has: its invitation, its settings and each member's."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from chat.models import Decision
from chat.reports import THANKS_FOR_REPORT
from chat.restrictions import longest_of
from clubs import actions, quizzes, reports
from clubs.membership import club_nickname, is_removed, usual_nickname
from clubs.models import QUIZZES_KEPT_FOR, Club, Member, Quiz, Race
from games.commands.registry import read_form
from games.models import Game
from games.refusals import Refusal
from games.web.forms import Context, form_page
from games.web.links import shared_origin_of
from games.web.responses import Route, address_of, qr_code_of, route
from games.web.visitors import player_or_new_guest

LEAVERS_LISTED_FOR = timedelta(days=1)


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
        return _after_joining(visit.group, visit.member)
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
            messages.success(request, THANKS_FOR_REPORT)
            return redirect("home")
        if request.POST.get("action") != "join":
            raise Refusal("not_a_member", _("You have not joined, or you have left."))
        return _after_joining(group, actions.join(request, group, request.POST.get("nickname", "")))

    return form_page(request, f"{group.noun}/invitation.html", context, submit)


def _after_joining(group: Club | Race, member: Member) -> HttpResponse:
    if isinstance(group, Club):
        return redirect(group)
    if isinstance(group, Quiz):
        board = None if member.leads else quizzes.next_board(group, member)
        return redirect(board or group)
    # A latecomer has no time to lose. A round may also begin before the race's page arrives.
    board = Game.objects.filter(entry__member=member, ended_at=None).first()
    return redirect(board or f"{group.get_absolute_url()}#joined")


def link_to(request: HttpRequest, group: Club | Race) -> Context:
    link = shared_origin_of(request) + group.get_absolute_url()
    return {"link": link, "qr_code": qr_code_of(link)}


@members_page("groups/settings.html")
def settings_page(request: HttpRequest, group: Club | Race, member: Member) -> Context:
    was_removed = Q(state=Member.State.REMOVED)
    has_just_left = Q(left_at__gt=timezone.now() - LEAVERS_LISTED_FOR)
    return {
        "is_club": isinstance(group, Club),
        "days_kept": QUIZZES_KEPT_FOR.days,
        "now": timezone.now(),
        "has_set_words": isinstance(group, Race) and reports.may_report_words(member, group),
        "other": None,  # Its forms are about nobody else.
        "members": group.members.active().by_name(),
        "gone": group.members.filter(was_removed | has_just_left).by_name() if member.leads else [],
    }


@members_page("groups/member.html")
def member_page(request: HttpRequest, group: Club | Race, member: Member, other_id: int) -> Context:
    other = member.fellow(other_id)
    is_blocked = member.player.blocks.filter(blocked=other.player_id).exists()
    return {"other": other, "is_blocked": is_blocked}
