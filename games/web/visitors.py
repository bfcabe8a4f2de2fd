"""The player behind an HTTP request, and their seat."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import BROWSER_KEY, GUEST_KEY, find_player, make_guest
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import admit
from games.room.state import Room
from games.web.responses import SHUT_OUT, Route, address_of

# Left in the place of a session's cookie, so that the next page can say what happened.
SIGNED_OUT_COOKIE = "signed_out"


def new_guest(request: HttpRequest) -> Player:
    throttle.spend("address_guests", address_of(request))
    return make_guest(request)


def player_or_new_guest(request: HttpRequest) -> Player:
    return find_player(request) or new_guest(request)


def is_signed_out(request: HttpRequest, player: Player | None) -> bool:
    had_a_session = {settings.SESSION_COOKIE_NAME, SIGNED_OUT_COOKIE} & request.COOKIES.keys()
    is_a_guests = BROWSER_KEY in request.session and SESSION_KEY not in request.session
    return player is None and bool(had_a_session) and not is_a_guests


def sign_in_from_email(view: Route) -> Route:
    """Only accounts get email, and its links often open in a browser that is not signed in."""

    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.GET.get("from") != "email":
            return view(request, **arguments)
        path = escape_uri_path(request.path)
        is_signed_in = request.user.is_authenticated
        return HttpResponseRedirect(path) if is_signed_in else redirect_to_login(path)

    return respond


def admit_visitor(
    request: HttpRequest, code: str, player: Player | None
) -> tuple[Room, int | None]:
    """As `admit`, but a browser that has lost its player is told so: the game may be theirs."""
    try:
        return admit(code, player, address_of(request))
    except Refusal as refusal:
        if player or refusal.code not in SHUT_OUT:
            raise
        if GUEST_KEY in request.session:
            message = _("If this game is yours, bring it back with a code, or sign in.")
            raise Refusal(refusal.code, message, title=_("This browser is unlinked")) from None
        if not is_signed_out(request, player):
            raise
        message = _("This browser is signed out. If this game is yours, sign in to carry on.")
        raise Refusal(refusal.code, message, title=_("You are signed out")) from None


def admit_seated(request: HttpRequest, code: str) -> tuple[Room, int]:
    room, seat = admit_visitor(request, code, find_player(request))
    if seat is None:
        raise Refusal("not_seated")
    return room, seat
