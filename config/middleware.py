import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from games import metrics

Handler = Callable[[HttpRequest], HttpResponse]


def time_requests(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = handle(request)
        metrics.requests.labels(response.status_code).observe(time.perf_counter() - start)
        return response

    return middleware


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


def refuse_nul(handle: Handler) -> Handler:
    """PostgreSQL cannot hold a NUL, and the admin would pass one from its URLs to a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        return handle(request)

    return middleware
