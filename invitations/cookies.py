"""What a browser remembers of the door. A session would not outlast signing out."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from invitations.models import Invitation

# The link that was opened here. Whoever is next at a shared computer could find it in the history.
INVITATION = "invitation"
# The admission of someone who was shut out here, so that starting afresh does not get them back in.
SHUT_OUT = "shut_out"
# The page that was asked for at the door.
HEADING_FOR = "heading_for"

HEADING_LASTS = timedelta(days=1)


def keep(response: HttpResponseBase, name: str, value: object) -> None:
    response.set_signed_cookie(
        name,
        str(value),
        max_age=HEADING_LASTS if name == HEADING_FOR else settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def read(request: HttpRequest, name: str) -> str | None:
    return request.get_signed_cookie(name, None)


def invitation_in(request: HttpRequest) -> Invitation | None:
    remembered = read(request, INVITATION)
    return Invitation.objects.filter(pk=remembered).first() if remembered else None
