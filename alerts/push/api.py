"""The routes by which a browser subscribes."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token

from accounts.players import BROWSER_KEY, find_player, name_browser
from alerts.push import keys, subscriptions
from games.commands.registry import decode
from games.ops import throttle
from games.web.responses import body_of, route
from games.web.visitors import player_or_new_guest

# In the session: this browser asked for alerts. It goes at sign-out, so whoever is next is asked.
WANTED_KEY = "push"


@route("GET", "POST")
def push(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        # The token is for the service worker, which cannot read the cookie.
        browser = {"state": _state_of(request), "csrf_token": get_token(request)}
        return JsonResponse({"key": keys.public_key(), **browser})
    offered = decode(body_of(request), subscriptions.Offered)
    service = subscriptions.service_for(offered)  # Before a guest is made for it.
    player = player_or_new_guest(request)
    throttle.spend("subscriptions", player.pk)
    name_browser(request.session)
    subscriptions.subscribe(player, request.session[BROWSER_KEY], offered, service)
    request.session[WANTED_KEY] = True
    return JsonResponse({})


def _state_of(request: HttpRequest) -> str:
    """It has lapsed if it was ended unasked, as when its push service says that it has gone."""
    if WANTED_KEY not in request.session or not (player := find_player(request)):
        return "off"
    is_held = player.subscriptions.filter(browser=request.session[BROWSER_KEY]).exists()
    return "on" if is_held else "lapsed"


@route("POST")
def cancel(request: HttpRequest) -> HttpResponse:
    body_of(request)  # Nothing in it is used, but its limit holds.
    if (player := find_player(request)) and request.session.pop(WANTED_KEY, False):
        subscriptions.end(player, only=request.session[BROWSER_KEY])
    return JsonResponse({})
