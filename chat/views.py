from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.players import find_player
from chat import preferences
from chat.delivery import chat_for
from chat.guards import require_chat
from games.access import admit
from games.refusals import Refusal
from games.responses import address_of, route


@route("GET")
def messages(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit(code, find_player(request), address_of(request))
    if seat is None:
        raise Refusal("not_seated")
    require_chat(room)
    return JsonResponse(chat_for(room, seat))


@route("POST")
def change_preferences(request: HttpRequest) -> HttpResponse:
    if player := find_player(request):
        if (switch := request.POST.get("chat")) in {"on", "off"}:
            preferences.switch_chat(player, on=switch == "on")
        if (other := request.POST.get("unblock", "")[:18]).isdecimal():
            preferences.unblock(player, int(other))
    return redirect(reverse("profile") + "#chat")
