from django.http import HttpRequest

from games.web.responses import origin_of


def site(request: HttpRequest) -> dict[str, str]:
    # From one account page to another, the way back to the game is handed on.
    here = request.GET.get("next", "") if request.path.startswith("/accounts/") else request.path
    return {"origin": origin_of(request), "return_to": here}
