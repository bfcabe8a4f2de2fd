"""The language and length that a request asks for, and those that its player has chosen.

The API is classic, if it can be, unless it is told otherwise. Pages and forms follow the player.
"""

import re
from string import punctuation

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from accounts.adapter import next_url
from accounts.models import Player
from accounts.players import find_player
from games.offer import assumed_language, is_offered, offered_languages, own_language
from games.refusals import Refusal, require_one_of
from games.web.responses import route
from games.web.visitors import player_or_new_guest
from solver.word_sets import (
    DEFAULT_LENGTH,
    LENGTHS,
    Language,
    WordSet,
    languages,
    word_set,
)


def checked_word_set(language: str | None = None, length: int | str = DEFAULT_LENGTH) -> WordSet:
    """For something new, so its language must be on offer."""
    language = assumed_language() if language is None else language
    require_one_of("language", language, offered_languages())
    require_one_of("length", str(length), [*map(str, LENGTHS)])  # A form sends it as text.
    return word_set(language, int(length))


def require_classic_length(length: int, where: str) -> None:
    if length != DEFAULT_LENGTH:
        raise Refusal("bad_request", f"`length` must be {DEFAULT_LENGTH} in {where}.")


def usual_word_set(player: Player | None) -> WordSet:
    if player is None:
        return word_set(own_language())
    language = player.word_language if is_offered(player.word_language) else own_language()
    return word_set(language, player.word_length or DEFAULT_LENGTH)


def named_language(request: HttpRequest) -> Language | None:
    """The one that a page's address or a form names, whether or not it is on offer."""
    if not (named := request.POST.get("language") or request.GET.get("language")):
        return None
    # A pasted link may have a sentence's punctuation stuck to it.
    code = named.rstrip(punctuation)
    return languages().get(code) or checked_word_set(code).language


def language_for(request: HttpRequest, player: Player | None) -> Language:
    """For a page or a form that starts something: the one that it names, or else the player's.

    An old link to one that is not on offer still opens, in the player's. A form is refused.
    """
    named = named_language(request)
    if named and (is_offered(named.code) or request.method == "POST"):
        return checked_word_set(named.code).language
    return usual_word_set(player).language


def browsers_language(request: HttpRequest, player: Player | None) -> Language | None:
    """To offer to someone who has not chosen, if they read it, or their browser prefers it."""
    if player and player.word_language:
        return None
    wanted = re.findall(r"(?:^|,) *([a-z]+)", request.headers.get("Accept-Language", "").lower())
    chosen = [player.page_language] if player else []
    code = next(filter(is_offered, chosen + wanted), own_language())
    return None if code == own_language() else languages()[code]


@route("GET", "POST")
def page(request: HttpRequest) -> HttpResponse:
    """Where a player chooses the words of all their new games."""
    way_back, usual = next_url(request) or reverse("home"), usual_word_set(find_player(request))
    if request.method != "POST":
        context = {"usual": usual, "languages": offered_languages().values(), "lengths": LENGTHS}
        return render(request, "words.html", context | {"way_back": way_back})
    language = request.POST.get("language", usual.language.code)
    chosen = checked_word_set(language, request.POST.get("length", usual.length))
    player = player_or_new_guest(request)
    # A choice that is not on offer just now is kept, until they make another.
    if "language" not in request.POST and player.word_language:
        language = player.word_language
    Player.objects.filter(pk=player.pk).update(word_language=language, word_length=chosen.length)
    return HttpResponseRedirect(way_back)
