"""Saved lists: finding, saving and changing one."""

from django.http import HttpRequest
from django.utils import timezone

from accounts.players import find_player
from games.codes import read_list_code
from games.ops import throttle
from games.refusals import Refusal
from games.web.responses import address_of
from lists.models import WordList

NOT_FOUND = "No list has this link. It may have been deleted, or cut short when it was copied."


def find(request: HttpRequest, code: str) -> WordList:
    """It counts as a use, which keeps the list from being tidied away."""
    lists = WordList.objects.filter(code=read_list_code(code) or "")
    if (found := lists.first()) is None:
        throttle.spend("address_wrong_codes", address_of(request))
        raise Refusal("not_found", NOT_FOUND)
    player = find_player(request)
    if player is None or player.pk != found.owner_id:
        # Past the limit a right code is refused too, or guessing codes would still pay.
        throttle.check("address_wrong_codes", address_of(request))
    lists.update(used_at=timezone.now())
    return found
