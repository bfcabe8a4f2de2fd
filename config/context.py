"""What every page's template is given."""

from functools import cache, partial

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.players import find_player
from alerts.push.subscriptions import WANTED_KEY
from clubs.shelter import is_sheltered
from common import identity
from games.web.responses import origin_of
from hosting.sitemaps import canonical_path
from invitations.gate import IS_OUTSIDE


def site(request: HttpRequest) -> dict[str, object]:
    # From one account page to another, the way back to the game is handed on.
    here = request.GET.get("next", "") if request.path.startswith("/accounts/") else request.path
    if request.method == "POST" and here == request.path:  # It may take no other method.
        here = ""
    # Read only by the pages that use it, since an error page may have no session or no database.
    wants_push = partial(_wants_push, request)
    return identity.for_templates() | {
        "origin": origin_of(request),
        "canonical_path": canonical_path(request),
        "return_to": here,
        # To come back to from choosing a language.
        "this_page": here if request.method == "POST" else request.path,
        "wants_push": wants_push,
        "outside": IS_OUTSIDE in request.META,
        "sheltered": cache(lambda: not settings.STRANGERS or is_sheltered(find_player(request))),
        "allows_strangers": settings.STRANGERS,
        "site_chat": settings.CHAT,
    }


def page_for_nobody(template: str) -> str:
    """Made without the request, so it needs no session and says nothing of who asked."""
    nobody = {"user": None, "messages": (), "origin": "", "return_to": "", "wants_push": False}
    page = {"outside": False, "this_page": "", "LANGUAGE_CODE": get_language()}
    return render_to_string(template, identity.for_templates() | nobody | page)


def _wants_push(request: HttpRequest) -> bool:
    return WANTED_KEY in request.session
