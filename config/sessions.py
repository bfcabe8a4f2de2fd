"""Sessions, and what a browser's other tabs meet when one begins or ends."""

from django.conf import settings
from django.contrib.sessions.backends import db
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.ops import outage
from games.refusals import Refusal
from games.web.responses import Handler, refuse
from games.web.visitors import SIGNED_OUT_COOKIE

# A sign-up's reply, which carries the new cookie, may wait for a slow mail server.
REPLY_SECONDS = 30
# For this long after a session ends, a game's page can say that its player is signed out.
SIGNED_OUT_SECONDS = 7 * 24 * 60 * 60


class SessionStore(db.SessionStore):
    """The name is part of what signs a session, so it has to match the stock class's."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can spell a NUL, which PostgreSQL refuses to look up.
        is_plain = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_plain else None)

    def cycle_key(self) -> None:
        if self.session_key:
            with outage.tolerated():
                cache.set(f"replaced:{self.session_key}", True, REPLY_SECONDS)
        super().cycle_key()


def _was_just_replaced(key: str) -> bool:
    return bool(outage.try_redis(cache.get, f"replaced:{key}"))


def _leave_the_cookie_alone(request: HttpRequest) -> None:
    """Or the session middleware would delete the new one, or set another in its place."""
    del request.COOKIES[settings.SESSION_COOKIE_NAME]
    request.session = SessionStore()


def _one_moment(request: HttpRequest) -> HttpResponse:
    message = _("You are signing in on another tab. This one will carry on in a moment.")
    response = refuse(
        request, Refusal("unavailable", message, retry_after=1, title=_("One moment"))
    )
    if request.method == "GET":
        response["Refresh"] = 1
    return response


def follow_the_session(handle: Handler) -> Handler:
    """Signing in gives a session a new key. Until its reply lands, other tabs send the old one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.session.session_key or ""
        # If that reply was lost, the way on is to sign in again.
        may_wait = key and not request.path.startswith("/accounts/")
        would_make_a_guest = may_wait and request.method == "POST" and not request.session.keys()
        if would_make_a_guest and _was_just_replaced(key):
            _leave_the_cookie_alone(request)
            return _one_moment(request)

        response = handle(request)
        is_refused = response.status_code in {403, 404, 410}
        # `is_empty` is undocumented, but it is how Django decides to delete the cookie.
        if may_wait and (is_refused or request.session.is_empty()) and _was_just_replaced(key):
            _leave_the_cookie_alone(request)
            return _one_moment(request) if is_refused else response

        if key and request.session.is_empty():
            response.set_cookie(
                SIGNED_OUT_COOKIE,
                "1",
                SIGNED_OUT_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        elif SIGNED_OUT_COOKIE in request.COOKIES and not request.session.is_empty():
            response.delete_cookie(SIGNED_OUT_COOKIE, samesite="Lax")
        return response

    return middleware
