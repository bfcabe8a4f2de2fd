from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.players import find_player
from chat import preferences
from chat.delivery import chat_for
from chat.reports import reportable_lines
from chat.state import require_followed, require_lines, seat_states
from games.refusals import Refusal
from games.web.responses import route
from games.web.visitors import admit_seated


@route("GET")
def messages(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    require_followed(room)
    return JsonResponse(chat_for(room, seat, request.GET.get("since")))


@route("GET")
def reportable(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    require_lines(room)
    blocked = seat_states(room)[seat].blocked
    return JsonResponse({"lines": reportable_lines(room, seat), "blocked": blocked})


@route("GET")
def open_report_form(request: HttpRequest, code: str) -> HttpResponse:
    """The form is in the room. A link that has outlived the room's lines is told so."""
    room, _seat = admit_seated(request, code)
    require_lines(room)
    return HttpResponseRedirect(room.game.get_absolute_url() + "#report")


@route("POST")
def change_preferences(request: HttpRequest) -> HttpResponse:
    if player := find_player(request):
        if (switch := request.POST.get("chat")) in {"on", "off"}:
            preferences.switch_chat(player, on=switch == "on")
        if other_id := _player_id(request, "unblock"):
            preferences.unblock(player, other_id)
        if other_id := _player_id(request, "block"):
            # Under their own name, or the list of blocks would show whose a nickname is.
            met = preferences.seats_facing(player).filter(player=other_id, known_as="").first()
            if met is None or met.player is None:
                raise Refusal("not_available", _("You can only block someone you have played."))
            preferences.block(player, met.player)
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return HttpResponseRedirect(back if is_ours else reverse("profile") + "#chat")


def _player_id(request: HttpRequest, field: str) -> int | None:
    typed = request.POST.get(field, "")[:18]
    return int(typed) if typed.isdecimal() else None
