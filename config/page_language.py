"""The language of the pages: the player's choice, or else their browser's.

Django's `LocaleMiddleware` comes first, and reads its cookie and `Accept-Language`. That serves
whatever has no player or no database. The cookie is kept as a copy of the player's choice.
"""

import re

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation

from accounts.adapter import next_url
from accounts.models import Player
from accounts.players import find_player, find_player_ahead
from common.wording import language_asked_for
from config.processor_time import FREE
from games.refusals import require_one_of
from games.web.responses import Handler, origin_of, route
from games.web.visitors import player_or_new_guest
from invitations.gate import IS_OUTSIDE

# These are the same for everyone, and a shared cache may keep them.
_FOR_NOBODY = re.compile(rf"{FREE.pattern}|/robots\.txt|/sitemap\.xml|.*\.png")
_YEAR = 365 * 24 * 60 * 60


def follow_the_player(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if player := _reader(request):
            _note_browser(player, request)
        if language := _language_for(request, player):
            translation.activate(language)
        response = handle(request)
        name = settings.LANGUAGE_COOKIE_NAME
        is_stale = player and player.page_language != request.COOKIES.get(name, "")
        if player and is_stale and name not in response.cookies:
            _copy_to_cookie(player.page_language, response)
        return response

    return middleware


def _reader(request: HttpRequest) -> Player | None:
    if _FOR_NOBODY.fullmatch(request.path) or _is_staff_at_work(request):
        return None
    try:
        return find_player_ahead(request)
    except IntegrityError:  # Another tab has just deleted the account. A view is refused for that.
        return None


def _is_staff_at_work(request: HttpRequest) -> bool:
    return request.path.startswith("/admin/") and request.user.is_staff


def _language_for(request: HttpRequest, player: Player | None) -> str | None:
    # A page that is open keeps its language, though another tab or device changes the choice.
    if (of_the_page := request.headers.get("Page-Language")) in dict(settings.LANGUAGES):
        return of_the_page
    if _is_staff_at_work(request):
        return settings.LANGUAGE_CODE
    return player.language if player else None


def _browsers_own(request: HttpRequest) -> str:
    return language_asked_for(request.headers.get("Accept-Language", ""))


def _note_browser(player: Player, request: HttpRequest) -> None:
    """For alerts and mail, which are written when no browser is asking."""
    if not request.headers.get("Accept-Language"):
        return
    if (language := _browsers_own(request)) != player.browser_language:
        player.browser_language = language
        Player.objects.filter(pk=player.pk).update(browser_language=language)


def _copy_to_cookie(language: str, response: HttpResponse) -> None:
    name, secure = settings.LANGUAGE_COOKIE_NAME, settings.HTTPS_ONLY
    response.set_cookie(
        name, language, _YEAR if language else 0, secure=secure, httponly=True, samesite="Lax"
    )


def _with_its_query(path: str, request: HttpRequest) -> str:
    """A link here names only a path, since a page's scripts may have changed its query."""
    address, _, query = request.headers.get("Referer", "").partition("?")
    return f"{path}?{query}" if query and address == origin_of(request) + path else path


@route("GET", "POST")
def page(request: HttpRequest) -> HttpResponse:
    """An empty `language` goes back to following the browser."""
    way_back, codes = next_url(request) or reverse("home"), [*dict(settings.LANGUAGES)]
    if request.method != "POST":
        in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        context = {
            "codes": codes,
            "has_chosen": getattr(find_player(request), "page_language", in_cookie),
            "way_back": _with_its_query(way_back, request),
        }
        return render(request, "language.html", context)
    if language := request.POST.get("language", ""):
        require_one_of("language", language, codes)
    # On a closed site, an outsider has only the cookie until they come in.
    reach = find_player if IS_OUTSIDE in request.META else player_or_new_guest
    # A guest who is made now is named in the language that they chose.
    with translation.override(language or _browsers_own(request)):
        player = reach(request)
    if player:
        Player.objects.filter(pk=player.pk).update(page_language=language)
    response = HttpResponseRedirect(way_back)
    _copy_to_cookie(language, response)
    return response
