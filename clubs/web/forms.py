"""What every page here does with a form: act on it, or show it again with what was typed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from chat.guards import longest_of
from chat.models import Decision
from clubs.groups.finding import usual_nickname
from clubs.models import Club, Member, Race
from clubs.web import entering
from clubs.web.actions import Visit, action_for
from games.commands.registry import read_form
from games.models import Game
from games.refusals import Refusal
from games.web.responses import Route, address_of, qr_code_of, route
from games.web.sharing import shared_origin_of

Context = dict[str, Any]

LONGEST_KEPT = 2000


def form_page(
    request: HttpRequest,
    template: str,
    context: Callable[[], Context],
    submit: Callable[[], HttpResponse],
) -> HttpResponse:
    if request.method != "POST":
        return render(request, template, {"error": "", "typed": {}} | context())
    try:
        return submit()
    except Refusal as refusal:
        typed = {name: text[:LONGEST_KEPT] for name, text in request.POST.items()}
        refused = {"error": refusal.message, "typed": typed}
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
            group, member = entering.look_up(request, kind, code)
            if member is None:
                return _invitation(request, group)
            visit = Visit(group, member, address_of(request))
            own = {"group": group, "you": member}
            return form_page(
                request,
                template,
                lambda: own | context_for(request, group, member, **arguments),
                lambda: _act(request, visit),
            )

        return page

    return decorate


def _act(request: HttpRequest, visit: Visit) -> HttpResponse:
    name = request.POST.get("action", "")
    if name == "join":  # They already have, in another tab or with a reply that was lost.
        return redirect(visit.group)
    action = action_for(visit, name)
    if game := action.run(visit, read_form(request.POST.dict(), action.shape)):
        return redirect(game)
    if action.notice:
        messages.success(request, action.notice)
    is_still_in = Member.objects.active().filter(pk=visit.member.pk).exists()
    return redirect(visit.group if is_still_in else "home")


def _invitation(request: HttpRequest, group: Club | Race) -> HttpResponse:
    def context() -> Context:
        player, is_race = find_player(request), isinstance(group, Race)
        removed = group.members.filter(player__in=[player], state=Member.State.REMOVED)
        club_id = group.for_club_id if isinstance(group, Race) else None
        return {
            "group": group,
            "is_race": is_race,
            "is_removed": removed.exists(),
            "suspension": player and longest_of(player.pk, Decision.Action.SUSPEND),
            "typed": {"nickname": usual_nickname(player, club_id)},
        }

    def submit() -> HttpResponse:
        if request.POST.get("action") != "join":
            raise Refusal("not_a_member", f"You are not in this {group.noun}.")
        member = entering.join(request, group, request.POST.get("nickname", ""))
        # A latecomer has no time to lose.
        board = Game.objects.filter(entry__member=member, ended_at=None).first()
        return redirect(board or group)

    return form_page(request, "groups/invitation.html", context, submit)


def invitation_to(request: HttpRequest, group: Club | Race) -> Context:
    link = shared_origin_of(request) + group.get_absolute_url()
    return {"link": link, "qr_code": qr_code_of(link)}
