"""Asking for a reminder to play the dailies: as an alert, or as an event for a calendar."""

import re
from contextlib import suppress
from datetime import datetime, time

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.players import find_player
from alerts.models import Preferences
from alerts.push import outbox
from alerts.push.timing import DAY
from common import identity
from daily.dates import local_today
from daily.series import PUZZLE
from games.commands.registry import decode
from games.ops import throttle
from games.refusals import Refusal
from games.web.languages import language_for
from games.web.links import shared_origin_of
from games.web.responses import body_of, route
from games.web.visitors import player_or_new_guest
from solver.word_sets import DEFAULT_LANGUAGE


class Wanted(msgspec.Struct):
    on: bool
    at: str | None = None


def _read_time(text: str) -> time:
    with suppress(ValueError):
        return datetime.strptime(text.strip(), "%H:%M").time()  # noqa: DTZ007
    raise Refusal("bad_request", "`at` must be a time of day, such as 09:00.")


@route("GET", "POST")
def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        wanted = decode(body_of(request), Wanted)
        at = {} if wanted.at is None else {"daily_at": _read_time(wanted.at)}
        player = player_or_new_guest(request)
        throttle.spend("subscriptions", player.pk)
        Preferences.objects.update_or_create(player=player, defaults={"daily": wanted.on, **at})
        outbox.plan_reminders(player)
    saved = Preferences.of(find_player(request))
    return JsonResponse({"on": saved.daily, "at": f"{saved.daily_at:%H:%M}"})


@route("GET")
def calendar(request: HttpRequest) -> HttpResponse:
    """RFC 5545. It begins tomorrow, and its time has no zone, so it follows a traveller."""
    tomorrow, origin = local_today(request, PUZZLE) + DAY, shared_origin_of(request)
    first = datetime.combine(tomorrow, _read_time(request.GET.get("at", "")))
    series = PUZZLE.in_language(language_for(request, find_player(request)).code)
    # A calendar may open its link in a browser that knows nothing of the player.
    query = f"?language={series.language}" if series.label or "language" in request.GET else ""
    # Translators: the title of an event in a calendar.
    play = _("Play %(site_name)s") % {"site_name": settings.SITE_NAME}
    link, title = f"{origin}/{query}", _escaped(series.labelled(play))
    # Each language is an event of its own.
    name = "dailies" if series.language == DEFAULT_LANGUAGE else f"dailies-{series.language}"
    lines = f"""\
        BEGIN:VCALENDAR
        VERSION:2.0
        PRODID:-//{_escaped(settings.SITE_NAME)}//Reminder//EN
        BEGIN:VEVENT
        UID:{name}@{request.get_host()}
        DTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}
        DTSTART:{first:%Y%m%dT%H%M%S}
        DURATION:PT10M
        RRULE:FREQ=DAILY
        TRANSP:TRANSPARENT
        SUMMARY:{title}
        DESCRIPTION:{link}
        URL:{link}
        BEGIN:VALARM
        ACTION:DISPLAY
        DESCRIPTION:{title}
        TRIGGER:PT0S
        END:VALARM
        END:VEVENT
        END:VCALENDAR""".splitlines()
    file_name = f"{identity.file_name('word-game')}.ics"
    return HttpResponse(
        "".join(f"{_folded(line.strip())}\r\n" for line in lines),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text)


def _folded(line: str) -> str:
    """A calendar's line has at most 75 bytes, and goes on after a break and a space."""
    start = line.encode()[:75].decode(errors="ignore")
    return line if start == line else f"{start}\r\n{_folded(' ' + line[len(start) :])}"
