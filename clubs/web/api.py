"""The JSON routes. Each answers with the club or the race as it then is."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from clubs.models import Club, Member, Race
from clubs.races import view
from clubs.web import entering
from clubs.web.actions import Nickname, Visit, action_for
from clubs.web.overview import as_json, overview_of
from games.commands.registry import decode
from games.room.attending import look
from games.room.state import Room
from games.web.responses import address_of, body_of, route

Kind = type[Club] | type[Race]


def _reply(request: HttpRequest, member: Member, status: int = 200) -> HttpResponse:
    group = member.group.specific
    if isinstance(group, Club):
        return JsonResponse(as_json(overview_of(request, group, member)), status=status)
    return JsonResponse(view.read(group).view_for(member.pk), status=status)


@route("POST")
def create_club(request: HttpRequest) -> HttpResponse:
    owner = entering.found_club(request, decode(body_of(request), entering.NewClub))
    return _reply(request, owner, 201)


@route("POST")
def create_race(request: HttpRequest) -> HttpResponse:
    host = entering.found_race(request, decode(body_of(request), entering.NewRace))
    return _reply(request, host, 201)


@route("GET")
def show(request: HttpRequest, kind: Kind, code: str) -> HttpResponse:
    return _reply(request, entering.admit(request, kind, code)[1])


@route("POST")
def join(request: HttpRequest, kind: Kind, code: str) -> HttpResponse:
    nickname = decode(body_of(request), Nickname).nickname
    group, member = entering.look_up(request, kind, code)
    return _reply(request, member or entering.join(request, group, nickname))


@route("POST")
def act(request: HttpRequest, kind: Kind, code: str, name: str) -> HttpResponse:
    visit = Visit(*entering.admit(request, kind, code), address_of(request))
    action = action_for(visit, name)
    if game := action.run(visit, decode(body_of(request) or b"{}", action.shape)):
        return JsonResponse(look(Room.load(game.code), 0), status=201)
    member = Member.objects.active().filter(pk=visit.member.pk).first()
    return _reply(request, member) if member else JsonResponse({})
