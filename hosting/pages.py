"""About and Privacy. The second takes each period from whatever enforces it."""

from datetime import timedelta

from allauth.socialaccount.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import npgettext

from accounts import admin_log
from accounts.players import find_player
from chat.models import Message
from clubs import lifecycle as clubs
from clubs.models import QUIZZES_KEPT_FOR
from common.wording import alternatives, wait_in_words
from games import notes, word_votes
from games.web.responses import route
from hosting import notices
from invitations.models import Admission
from ladder import lifecycle as ladder
from ladder import walk_outs
from lists import models as lists


@route("GET")
def about(request: HttpRequest) -> HttpResponse:
    context = {"addition": notices.at("/about"), "pages": notices.listed()}
    return render(request, "hosting/about.html", context)


@route("GET")
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "addition": notices.at("/privacy"),
        "player": find_player(request),
        "kept": {what: _in_words(time) for what, time in _kept().items()},
        "providers": alternatives(one.name for one in get_adapter().list_providers(request)),
        "chat": settings.CHAT,
        "keeps_chat": settings.CHAT != "off" or Message.objects.exists(),
        "strangers": settings.STRANGERS,
        "by_invitation": settings.BY_INVITATION,
        "keeps_admissions": settings.BY_INVITATION or Admission.objects.exists(),
    }
    return render(request, "hosting/privacy.html", context)


def _in_words(time: timedelta) -> str:
    if time:
        return wait_in_words(time)
    return npgettext("after “in”", "%(count)s day", "%(count)s days", 0) % {"count": 0}


def _kept() -> dict[str, timedelta]:
    return {
        "guest": timedelta(days=settings.GUEST_IDLE_DAYS),
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "notes": notes.KEPT,
        "word_vote": word_votes.KEPT,
        "chat": timedelta(days=settings.CHAT_KEPT_DAYS),
        "report": timedelta(days=settings.EVIDENCE_KEPT_DAYS),
        "race": clubs.RACES_KEPT_FOR,
        "quiz": QUIZZES_KEPT_FOR,
        "list": lists.KEPT_FOR,
        "seek": ladder.SEEK_KEPT,
        "admin_log": admin_log.KEPT_FOR,
        "walk_out": walk_outs.REMEMBERED,
    }
