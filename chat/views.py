from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.players import find_player
from chat import preferences
from chat.delivery import chat_for
from chat.guards import require_chat
from games.responses import route
from games.visitors import admit_seated


@route("GET")
def messages(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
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
