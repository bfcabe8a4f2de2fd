"""Charges each request's processor time to its player, and refuses one who has spent too much."""

import re

from django.contrib.auth import SESSION_KEY
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse

from accounts.players import GUEST_KEY
from games.ops import throttle
from games.refusals import Refusal
from games.web.responses import Handler, address_of, refuse

# These are nobody's cost, and some must not need the database, as reading a session would.
FREE = re.compile(r"/(healthz|offline|service-worker\.js|manifest\.webmanifest|favicon\.ico)")
# Running out of processor time must cost nobody a game, so these go on, at the pace of commands.
NEEDED_IN_PLAY = re.compile(
    r"/(g|api/games)/[^/]+(/|/commands|/notes|/messages)?"
    r"|/(race|api/races|quiz|api/quizzes|accounts)/.*|/api/(time|players|seek|seek/cancel|words/random)"
)
# By session, the player that it last named.
payers = LocMemCache("payers", {"OPTIONS": {"MAX_ENTRIES": throttle.MOST_KEYS}})


def charge(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if FREE.fullmatch(request.path):
            return handle(request)
        session = request.session
        payer = throttle.payer(
            user_id=session.get(SESSION_KEY),
            player_id=session.get(GUEST_KEY),
            address=address_of(request),
        )
        if not payer.startswith("address:"):
            payers.set(session.session_key, payer, timeout=None)
        with throttle.charged_to(payer):
            try:
                _require_processor_time(request, payer)
            except Refusal as refusal:
                spent = refusal
            else:
                return handle(request)
        return refuse(request, spent)  # Free of charge, so that the wait it names is true.

    return middleware


def _require_processor_time(request: HttpRequest, payer: str) -> None:
    try:
        throttle.require_processor_time()
    except Refusal:
        if not NEEDED_IN_PLAY.fullmatch(request.path):
            raise
        if not request.path.endswith("/commands"):  # Those are counted already.
            throttle.spend("commands", f"{payer}:{request.method}")
