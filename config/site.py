"""Routes that belong to the site as a whole."""

import logging

from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from redis import RedisError

from accounts.models import Player
from accounts.players import find_player
from clubs import membership
from common.threads import MOVES
from config import periodic
from games.codes import read_code, read_link_code, read_list_code
from games.ops import outage
from games.ops.health import check_database
from games.refusals import Refusal
from games.room.access import admit
from games.web.pages import LONGEST_PASTE, render_home
from games.web.responses import address_of, route
from lists import saved

logger = logging.getLogger(__name__)

# Longer than a move waits for a locked game.
STUCK_SECONDS = 5


@sensitive_post_parameters()
@route("GET", "POST")
def join(request: HttpRequest) -> HttpResponse:
    """One box takes any code. It posts, since one that links a device must be in no address."""
    typed = (request.POST or request.GET).get("code", "")[:LONGEST_PASTE]
    if request.method == "POST" and read_link_code(typed):
        return redirect("link", preserve_request=True)
    try:
        if read_list_code(typed):
            return redirect(saved.find(request, typed))
        code = read_code(typed)
        if code is None:
            raise Refusal("bad_request", _("A code has eight letters and digits, like K7QM 2XWD."))
        return redirect(_path_of(code, find_player(request), address_of(request)))
    except Refusal as refusal:
        return render_home(request, refusal.status, typed_code=typed, code_error=refusal.message)


def _path_of(code: str, player: Player | None, address: str) -> str:
    if path := membership.path_of(code, player, address):
        return path
    room, _seat = admit(code, player, address)
    return room.game.get_absolute_url()


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if fault := _fault():
        logger.warning("Health check failed: %s", fault)
        return HttpResponse("unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def _fault() -> str | None:
    """Why this server cannot do its job. The checks that need no waiting come first."""
    if MOVES.is_stuck(STUCK_SECONDS):
        return "every thread for moves is stuck"
    if name := periodic.stalled_job():
        return f"the job {name!r} has stalled"
    try:
        check_database()
        cache.get("health")
    except (DatabaseError, RedisError) as error:
        outage.record(error)  # So that the checks behind this one give up.
        return type(error).__name__
    return None


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))
