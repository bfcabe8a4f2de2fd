"""What search engines are told. A page is kept out of them unless it is named here.

robots.txt bars nothing on an open site. A crawler has to fetch a page to see its `noindex`, and
the bots that draw an invite's preview obey that file too.
"""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemap_views
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_safe

from daily.series import SERIES
from games.web.responses import Handler, origin_of
from hosting import notices
from solver.rulesets import COUNTS, RULE_SETS

Query = dict[str, str]


def public_pages() -> dict[str, list[Query]]:
    """By the name of its route, with each query that makes it a different page.

    A phone's Share button sends the canonical address, so a daily's has to keep its language.
    """
    if settings.BY_INVITATION:
        return {}
    pages: dict[str, list[Query]] = {
        name: [] for name in ("home", "how_to_play", "learn", "about", "privacy", "credits")
    }
    for series in SERIES.values():
        pages[series.page] = [{"language": code} for code in settings.WORD_LANGUAGES[1:]]
    if settings.STRANGERS:
        pages["leaderboard"] = [{"rules": rules} for rules in RULE_SETS if rules != COUNTS.name]
    return pages


def canonical_path(request: HttpRequest) -> str:
    """Empty for a page that is not public."""
    if not (match := request.resolver_match):
        address = "" if settings.BY_INVITATION else request.META.get(notices.SERVED_AT, "")
        return escape_uri_path(address)
    queries = public_pages().get(match.view_name)
    if queries is None or request.path != reverse(match.view_name):  # Such as one day's daily.
        return ""
    asked = request.GET.dict().items()
    return _with(request.path, next((one for one in queries if one.items() <= asked), {}))


def _with(path: str, query: Query) -> str:
    return f"{path}?{urlencode(query)}" if query else path


def noindex_by_default(handle: Handler) -> Handler:
    """Middleware, since JSON, pictures and the admin have no tag of base.html's to say it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        if response.status_code != 200 or not canonical_path(request):
            response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware


class Pages(Sitemap):  # type: ignore[type-arg]
    """At the address of WORDGAME_URL. The stock class would use the request's."""

    def __init__(self, origin: str) -> None:
        self.protocol, self.domain = urlsplit(origin)[:2]

    def get_domain(self, site: Any = None) -> str:
        return self.domain

    def items(self) -> list[str]:
        pages = public_pages().items()
        own = [_with(reverse(name), query) for name, queries in pages for query in ({}, *queries)]
        return own + [escape_uri_path(address) for address, _title in notices.listed()]

    def location(self, item: str) -> str:
        return item


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if settings.BY_INVITATION:
        raise Http404
    return sitemap_views.sitemap(request, {"pages": Pages(origin_of(request))})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    if settings.BY_INVITATION:
        rules = "Disallow: /"
    else:
        rules = f"Allow: /\n\nSitemap: {origin_of(request)}{reverse('sitemap')}"
    return HttpResponse(f"User-agent: *\n{rules}\n", content_type="text/plain; charset=utf-8")
