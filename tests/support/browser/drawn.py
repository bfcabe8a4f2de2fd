"""Pages that the tests' server never sends, such as a closed site's, drawn from their templates."""

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils import translation

from invitations.gate import IS_OUTSIDE


def draw(template, language, context):
    request = RequestFactory().get("/", HTTP_HOST="127.0.0.1")
    request.user, request.session = AnonymousUser(), {}
    if template.startswith("invitations/"):
        request.META[IS_OUTSIDE] = True
    with translation.override(language):
        return render_to_string(template, context, request)


def open_drawn(person, server, template, **context):
    html = server.shell(
        f"from {__name__} import draw; print(draw({template!r}, {person.language!r}, {context!r}))"
    )
    person.page.route("/drawn", lambda route: route.fulfill(body=html, content_type="text/html"))
    person.page.goto("/drawn")
