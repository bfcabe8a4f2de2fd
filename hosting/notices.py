"""The operator's own pages: where one may be, how it is found, and how its text is set out.

They are not Django's flat pages, which need contrib.sites. With that installed, allauth's first
migration gains a parent that no released database has, and `migrate` refuses to upgrade one.
"""

import re
from itertools import groupby
from string import punctuation

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.html import format_html, format_html_join, urlize
from django.utils.safestring import SafeString, mark_safe

from games.web.responses import Handler
from hosting.models import Notice

ADDRESS = re.compile(r"(/[\w-]+)+")
# A page at one of these is shown as a part of the game's own.
ADDED_TO = ("/about", "/privacy")
# Sign-up links to any page whose address begins like this.
TERMS = "/terms"
# In `request.META`: the address of the page that answered, which has no route to name it.
SERVED_AT = "wordgame.notice"
_RESERVED = ("/accounts/", "/admin/", "/api/", "/static/", "/ws/")
_LINE = re.compile(r"(?:(?P<h2>#+)\s+|(?P<li>[-*•])\s+)?(?P<text>.*)")


def address_in(path: str) -> str:
    """One that was typed or pasted may have capitals, a last slash or a sentence's punctuation."""
    return path.lower().rstrip(punctuation)


def is_taken(address: str) -> bool:
    slashed = f"{address}/"
    return slashed.startswith(_RESERVED) or any(map(is_valid_path, (address, slashed)))


def at(address: str) -> Notice | None:
    return Notice.objects.filter(address=address).first()


def listed() -> list[tuple[str, str]]:
    """The address and title of each that is a page by itself."""
    pages = Notice.objects.order_by("title").values_list("address", "title")
    return [(address, title) for address, title in pages if not is_taken(address)]


def serve(handle: Handler) -> Handler:
    """Middleware, so that a notice answers only where no route of the game's does."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        if request.resolver_match or response.status_code != 404:
            return response
        address = address_in(request.path)
        may_be_one = ADDRESS.fullmatch(address) and not is_taken(address)
        if may_be_one and request.method in {"GET", "HEAD"} and (notice := at(address)):
            request.META[SERVED_AT] = address
            return render(request, "hosting/notice.html", {"notice": notice})
        return response

    return middleware


def as_html(text: str) -> SafeString:
    """Paragraphs, links, `# headings` and `- lists`. HTML is shown as it was typed, never run."""
    lines = [found for line in text.splitlines() if (found := _LINE.fullmatch(line.strip()))]
    blocks = []
    for kind, run in groupby(lines, _kind_of):
        linked = [[mark_safe(urlize(line["text"], autoescape=True))] for line in run]
        if kind == "heading":
            blocks.append(format_html_join("", "<h2>{}</h2>", linked))
        elif kind == "list":
            blocks.append(format_html("<ul>{}</ul>", format_html_join("", "<li>{}</li>", linked)))
        elif kind == "paragraph":
            broken = format_html_join(mark_safe("<br>"), "{}", linked)
            blocks.append(format_html("<p>{}</p>", broken))
    return format_html_join("\n", "{}", ([block] for block in blocks))


def _kind_of(line: re.Match[str]) -> str:
    if not line["text"]:
        return "gap"
    return "heading" if line["h2"] else "list" if line["li"] else "paragraph"
