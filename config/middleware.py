from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_nul(handle: Handler) -> Handler:
    """PostgreSQL cannot hold a NUL, and the admin would pass one from its URLs to a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        return handle(request)

    return middleware
