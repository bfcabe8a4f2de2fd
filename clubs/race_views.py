"""The pages on which a race is hosted and followed. A racer's board is the ordinary game page."""

import random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.players import find_player
from clubs import actions, race_overview
from clubs.membership import usual_nickname
from clubs.models import Club, Member, Race
from clubs.rounds import MOST_ROUNDS
from clubs.views import link_to, members_page
from games.commands.registry import read_form
from games.offer import is_offered, label_of, require_offered
from games.refusals import Refusal
from games.web.forms import Context, form_page
from games.web.languages import usual_word_set
from games.web.links import shared_host_of
from games.web.responses import route
from lists import saved
from lists.words import Word
from solver.word_sets import word_set

MINUTES = (2, 3, 5, 10, 15, 30, 60)


@ensure_csrf_cookie
@route("GET", "POST")
def new_race(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("club")
    club = actions.admit(request, Club, code)[0] if code else None
    listed = saved.find(request, request.GET["list"]) if request.GET.get("list") else None
    if listed:
        require_offered(listed.language)
    parts = _parts_of(listed.entries) if listed else {}
    usual = usual_word_set(find_player(request))
    language = club.language if club and is_offered(club.language) else usual.language.code
    form = {"language": language, "length": usual.length} | request.POST.dict()

    def submit() -> HttpResponse:
        word = request.POST.get("word", "").strip() or None
        wanted = read_form(form | {"word": word, "club": code}, actions.NewRace)
        if listed:
            if (words := parts.get(request.POST.get("part", ""))) is None:
                raise Refusal("bad_request", _("The list has changed. Check it, and try again."))
            if request.POST.get("shuffle"):
                words = random.sample(words, len(words))
            wanted.language = listed.language
            wanted.words = [actions.SetWord(one.written, one.hint) for one in words]
        return redirect(actions.found_race(request, wanted).group)

    def context() -> Context:
        nickname = usual_nickname(find_player(request), club.pk if club else None)
        return {
            "club": club,
            "list": listed,
            "parts": [(part, *part.split("-")) for part in parts],
            "most_rounds": MOST_ROUNDS,
            "language": form["language"],
            "length": form["length"],
            "limits": [(str(minutes * 60), minutes) for minutes in MINUTES],
            "typed": {"nickname": nickname, "seconds": str(actions.USUAL_SECONDS)},
        }

    return form_page(request, "race/new.html", context, submit)


def _parts_of(words: list[Word]) -> dict[str, list[Word]]:
    """As much of a list as one race can take, by a name such as "101-150"."""
    return {
        f"{at + 1}-{min(at + MOST_ROUNDS, len(words))}": words[at : at + MOST_ROUNDS]
        for at in range(0, len(words), MOST_ROUNDS)
    }


def _race_context(request: HttpRequest, race: Race, member: Member, is_screen: bool) -> Context:
    theirs = member.player.memberships.active().values("group")
    return link_to(request, race) | {
        "race": race_overview.overview_of(race).view_for(member.pk),
        "is_screen": is_screen,
        # A list's lengths are mixed, so the page's script tells each one.
        "words": label_of(word_set(race.language) if race.list_size else race.word_set),
        "site_address": shared_host_of(request),
        "club": Club.objects.filter(races=race, pk__in=theirs).first(),
    }


@members_page("race/page.html")
def race_page(request: HttpRequest, race: Race, member: Member) -> Context:
    return _race_context(request, race, member, is_screen=False)


@members_page("race/screen.html")
def race_screen(request: HttpRequest, race: Race, member: Member) -> Context:
    return _race_context(request, race, member, is_screen=True)
