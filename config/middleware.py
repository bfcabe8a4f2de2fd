"""The site's middleware, where it is too small for a file of its own."""

import time
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from common import postgres
from config import errors
from games.ops import conflicts, metrics, outage
from games.refusals import Refusal
from games.web.responses import Handler, refuse


def time_requests(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = handle(request)
        metrics.requests.labels(response.status_code).observe(time.perf_counter() - start)
        return response

    return middleware


class CompressPages(GZipMiddleware):
    """Only pages: a move's answer is small, and its processor time matters more."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not (request.COOKIES and _may_repeat_its_address(request, response)):
            return super().process_response(request, response)
        return response


def _may_repeat_its_address(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Another site can choose the address, and a compressed length would tell if it held a secret.

    That is the BREACH attack. `Sec-Fetch-Site` cannot say who chose it: Firefox calls every page
    "same-origin" once a service worker passes the request on.
    """
    # The pages of allauth's mailed links answer 200 to any key.
    has_key = request.resolver_match and "key" in request.resolver_match.kwargs
    return bool(request.GET or response.status_code != 200 or has_key)


def content_security_policy(handle: Handler) -> Handler:
    rules = settings.CONTENT_SECURITY_POLICY.items()
    policy = "; ".join(f"{directive} {sources}" for directive, sources in rules)

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        # Django's debug pages have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in {404, 500}):
            response["Content-Security-Policy"] = policy
        return response

    return middleware


def give_up_in_an_outage(handle: Handler) -> Handler:
    """Each request takes seconds to find PostgreSQL gone. Those queued behind it need not."""

    def middleware(request: HttpRequest) -> HttpResponse:
        arrived_at = request.META.get("wordgame.arrived_at")
        if arrived_at and outage.database_was_missed_since(arrived_at):
            return errors.failure(request, Refusal("unavailable"))
        return handle(request)

    return middleware


class RefuseWritesForTheVanished(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = conflicts.refusal_for(error)
        return refuse(request, refusal) if refusal else None


def refuse_nul(handle: Handler) -> Handler:
    """PostgreSQL cannot hold a NUL, and the admin would pass one from its URLs to a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        return handle(request)

    return middleware


def allow_long_work_in_the_admin(handle: Handler) -> Handler:
    """It searches whole tables, and hashes passwords inside its transactions."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):
            postgres.allow(postgres.LONG_WORK)
        return handle(request)

    return middleware
