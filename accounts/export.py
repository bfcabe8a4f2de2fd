"""The data download."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import find_player
from accounts.signals import exporting, gather
from accounts.views import summary


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    if (player := find_player(request)) is None:
        return redirect("profile")
    data = {
        "format": 1,
        "profile": summary(player) | {"since": player.created_at},
        "account": _account(player.user) if player.user else None,
        "karma": list(player.karma_entries.order_by("pk").values("points", "reason", "created_at")),
    } | gather(exporting, player=player)
    response = JsonResponse(data, json_dumps_params={"indent": 1, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="wordgame-data.json"'
    return response


def _account(user: Any) -> dict[str, Any]:
    return {
        "username": user.username,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "emails": list(user.emailaddress_set.values("email", "verified")),
        "connections": list(user.socialaccount_set.values("provider", "uid", "extra_data")),
    }
