"""The home page's box for a code, which may be a game's, a group's, a list's or a device's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.models import Player
from accounts.players import find_player
from clubs import membership
from games.codes import read_code, read_link_code, read_list_code
from games.refusals import Refusal
from games.room.access import admit
from games.web.pages import LONGEST_PASTE, render_home
from games.web.responses import address_of, route
from lists import saved


@sensitive_post_parameters()
@route("GET", "POST")
def join(request: HttpRequest) -> HttpResponse:
    """It posts, since a code that links a device must be in no address."""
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
