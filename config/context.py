from django.http import HttpRequest

from games.responses import origin_of


def site(request: HttpRequest) -> dict[str, str]:
    return {"origin": origin_of(request)}
