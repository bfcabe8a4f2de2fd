from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler
from django.http import JsonResponse

from games.refusals import Refusal


class Handler(ASGIHandler):
    """Django reads Content-Type before any middleware, and lets a failure to do so escape."""

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            request, response = super().create_request(scope, body_file)
            if request and request.encoding:
                b"\xff".decode(request.encoding, "replace")  # Not every codec is one for text.
        except (LookupError, ValueError):
            return None, JsonResponse({"error": Refusal("bad_request").as_json()}, status=400)
        return request, response
