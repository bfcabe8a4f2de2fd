"""A race's pages. Its boards are the ordinary game page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from clubs.groups.finding import usual_nickname
from clubs.models import Club, Member, Race
from clubs.races import view
from clubs.web import entering
from clubs.web.forms import Context, form_page, invitation_to, members_page
from games.commands.registry import read_form
from games.web.responses import route
from games.web.sharing import shared_origin_of

MINUTES = (2, 3, 5, 10, 15, 30, 60)


@ensure_csrf_cookie
@route("GET", "POST")
def new(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("club")
    club = entering.admit(request, Club, code)[0] if code else None

    def submit() -> HttpResponse:
        word = request.POST.get("word", "").strip() or None
        wanted = read_form(request.POST.dict() | {"word": word, "club": code}, entering.NewRace)
        return redirect(entering.found_race(request, wanted).group)

    def context() -> Context:
        nickname = usual_nickname(find_player(request), club.pk if club else None)
        return {
            "club": club,
            "limits": [(str(minutes * 60), minutes) for minutes in MINUTES],
            "typed": {"nickname": nickname, "seconds": str(entering.USUAL_SECONDS)},
        }

    return form_page(request, "race/new.html", context, submit)


@members_page("race/page.html")
def page(request: HttpRequest, race: Race, member: Member, is_screen: bool = False) -> Context:
    theirs = member.player.memberships.active().values("group")
    return invitation_to(request, race) | {
        "race": view.read(race).view_for(member.pk),
        "is_screen": is_screen,
        "site_name": shared_origin_of(request).partition("://")[2],
        "club": Club.objects.filter(races=race, pk__in=theirs).first(),
    }
