"""The JSON route that reads a pasted list. It stores nothing, and makes no guest."""

from dataclasses import asdict

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.commands.registry import decode
from games.offer import assumed_language
from games.web.languages import checked_word_set
from games.web.responses import route
from lists.pasted import read_list


class Pasted(msgspec.Struct):
    text: str
    language: str = msgspec.field(default_factory=assumed_language)


@route("POST")
def read(request: HttpRequest) -> HttpResponse:
    pasted = decode(request.body, Pasted, settings.MAX_LIST_BYTES)
    reading = read_list(pasted.text, checked_word_set(pasted.language).language)
    words = [{"word": one.word, "hint": one.hint} for one in reading.words]
    return JsonResponse({"words": words, "skipped": [asdict(one) for one in reading.skipped]})
