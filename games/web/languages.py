"""The language and length that a request asks for, and those that its player has chosen.

The API is classic unless it is told otherwise. Pages and their forms follow the player.
"""

import re
from string import punctuation

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from accounts.adapter import next_url
from accounts.models import Player
from accounts.players import find_player
from games.refusals import Refusal, require_one_of
from games.web.responses import route
from games.web.visitors import player_or_new_guest
from solver.word_sets import (
    DEFAULT_LANGUAGE,
    DEFAULT_LENGTH,
    LENGTHS,
    Language,
    WordSet,
    languages,
    word_set,
)


def checked_word_set(
    language: str = DEFAULT_LANGUAGE, length: int | str = DEFAULT_LENGTH
) -> WordSet:
    require_one_of("language", language, languages())
    require_one_of("length", str(length), [*map(str, LENGTHS)])  # A form sends it as text.
    return word_set(language, int(length))


def require_classic_length(length: int, where: str) -> None:
    if length != DEFAULT_LENGTH:
        raise Refusal("bad_request", f"`length` must be {DEFAULT_LENGTH} in {where}.")


def usual_word_set(player: Player | None) -> WordSet:
    if player is None or player.word_language not in languages():
        return word_set()
    return word_set(player.word_language, player.word_length or DEFAULT_LENGTH)


def language_for(request: HttpRequest, player: Player | None) -> Language:
    """For a page or a form: the one that it names, or else the player's."""
    named = request.POST.get("language") or request.GET.get("language")
    # A pasted link may have a sentence's punctuation stuck to it.
    return (
        checked_word_set(named.rstrip(punctuation)) if named else usual_word_set(player)
    ).language


def browsers_language(request: HttpRequest, player: Player | None) -> Language | None:
    """To offer to someone who has not chosen, if their browser puts it before the default."""
    if player and player.word_language:
        return None
    wanted = re.findall(r"(?:^|,) *([a-z]+)", request.headers.get("Accept-Language", "").lower())
    code = next(filter(languages().__contains__, wanted), DEFAULT_LANGUAGE)
    return None if code == DEFAULT_LANGUAGE else languages()[code]


@route("GET", "POST")
def page(request: HttpRequest) -> HttpResponse:
    """Where a player chooses the words of all their new games."""
    way_back, usual = next_url(request) or reverse("home"), usual_word_set(find_player(request))
    if request.method != "POST":
        context = {"usual": usual, "languages": languages().values(), "lengths": LENGTHS}
        return render(request, "words.html", context | {"way_back": way_back})
    language = request.POST.get("language", usual.language.code)
    chosen = checked_word_set(language, request.POST.get("length", usual.length))
    player = Player.objects.filter(pk=player_or_new_guest(request).pk)
    player.update(word_language=chosen.language.code, word_length=chosen.length)
    return HttpResponseRedirect(way_back)
