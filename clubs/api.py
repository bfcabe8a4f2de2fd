"""The JSON routes. Each answers with the club, the race or the quiz as it then is."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from clubs import actions, club_overview, quiz_overview, race_overview
from clubs.models import Club, Member, Quiz, Race
from games.commands.registry import decode
from games.room.state import Room
from games.room.visits import look
from games.web.responses import address_of, body_of, route

Kind = type[Club] | type[Race]


def _reply(request: HttpRequest, member: Member, status: int = 200) -> HttpResponse:
    group = member.group.specific
    if isinstance(group, Club):
        overview = club_overview.overview_of(request, group, member)
        return JsonResponse(club_overview.as_json(overview), status=status)
    if isinstance(group, Quiz):
        return JsonResponse(quiz_overview.overview_of(group, member), status=status)
    return JsonResponse(race_overview.overview_of(group).view_for(member.pk), status=status)


@route("POST")
def create_club(request: HttpRequest) -> HttpResponse:
    owner = actions.found_club(request, decode(body_of(request), actions.NewClub))
    return _reply(request, owner, 201)


@route("POST")
def create_race(request: HttpRequest) -> HttpResponse:
    wanted = decode(request.body, actions.NewRace, settings.MAX_LIST_BYTES)
    return _reply(request, actions.found_race(request, wanted), 201)


@route("POST")
def create_quiz(request: HttpRequest) -> HttpResponse:
    wanted = decode(request.body, actions.NewQuiz, settings.MAX_LIST_BYTES)
    return _reply(request, actions.found_quiz(request, wanted), 201)


@route("GET")
def show(request: HttpRequest, kind: Kind, code: str) -> HttpResponse:
    return _reply(request, actions.admit(request, kind, code)[1])


@route("POST")
def join(request: HttpRequest, kind: Kind, code: str) -> HttpResponse:
    nickname = decode(body_of(request), actions.Joining).nickname
    group, member = actions.look_up(request, kind, code)
    return _reply(request, member or actions.join(request, group, nickname))


@route("POST")
def act(request: HttpRequest, kind: Kind, code: str, name: str) -> HttpResponse:
    visit = actions.Visit(*actions.admit(request, kind, code), address_of(request))
    action = actions.action_for(visit, name)
    game = action.run(visit, decode(body_of(request) or b"{}", action.shape))
    if game and kind is Club:
        return JsonResponse(look(Room.load(game.code), 0), status=201)
    member = Member.objects.active().filter(pk=visit.member.pk).first()
    return _reply(request, member) if member else JsonResponse({})
