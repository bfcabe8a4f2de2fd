"""A page with a form, which is shown again, as it was typed, if it is refused."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.refusals import Refusal

Context = dict[str, Any]
# Of each field of a refused form, which is shown again.
LONGEST_KEPT = 2000


def form_page(
    request: HttpRequest,
    template: str,
    context: Callable[[], Context],
    submit: Callable[[], HttpResponse],
    longest_kept: int | None = LONGEST_KEPT,
) -> HttpResponse:
    """Act on a form, or show it again with the refusal and what was typed."""
    if request.method != "POST":
        return render(request, template, {"error": "", "error_code": "", "typed": {}} | context())
    try:
        return submit()
    except Refusal as refusal:
        typed = {name: text[:longest_kept] for name, text in request.POST.items()}
        refused = {"error": refusal.message, "error_code": refusal.code, "typed": typed}
        return render(request, template, context() | refused, status=refusal.status)
