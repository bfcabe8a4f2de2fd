"""The JSON routes of a seek."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from accounts.models import Player
from accounts.players import find_player
from games.codes import read_code
from games.commands.registry import decode
from games.ops import throttle
from games.refusals import Refusal, require_one_of
from games.room.creation import spend_new_game
from games.web.responses import address_of, body_of, route
from games.web.visitors import player_or_new_guest
from ladder import replies, seeks
from ladder.models import Seek
from ladder.pairing import pair_pool
from ladder.pools import Pools
from solver.rulesets import COUNTS, RULE_SETS


class NewSeek(msgspec.Struct):
    rules: str | None = None
    # False from a page, which would otherwise seek on as a new guest once its player had gone.
    new_guest: bool = True
    # The code of a game whose other player is not wanted again, or "" for anyone.
    avoid: str | None = None


@route("GET", "POST")
def seek(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_enter(request) if request.method == "POST" else _look(request))


def _enter(request: HttpRequest) -> replies.Reply:
    wanted = decode(body_of(request) or b"{}", NewSeek)
    rules = pool_named(wanted.rules)
    player = player_or_new_guest(request) if wanted.new_guest else find_player(request)
    if player is None:
        raise Refusal("forbidden", "This browser is signed out, so the search has stopped.")
    throttle.spend("commands", player.pk)
    avoid = wanted.avoid and _code_of_own_game(player, wanted.avoid)
    own = seeks.enter(
        player.pk, rules, lambda: spend_new_game(player.pk, address_of(request)), avoid
    )
    if own.game is None:
        # Each request makes one game at most, so none is slow and a crowd cannot pile up.
        pair_pool(rules, most=1)
        own = seeks.seek_of(player.pk) or own
    return replies.paired(own.game) if own.game else _waiting(own)


def _code_of_own_game(player: Player, typed: str) -> str:
    """Only a stranger's: the reply names them, and a clubmate may be known by a nickname alone."""
    code = read_code(typed)
    if not (code and player.seats.filter(game__code=code, game__strangers=True).exists()):
        raise Refusal("bad_request", "`avoid` must be the code of your game with a stranger.")
    return code


def _look(request: HttpRequest) -> replies.Reply:
    """Changes nothing, so a page can carry a seek on without ever beginning one."""
    rules = pool_named(request.GET.get("rules"))
    player = find_player(request)
    own = seeks.seek_of(player.pk) if player else None
    if own and own.open_game:
        return replies.paired(own.open_game)
    if own and own.has_a_place(timezone.now()):
        return _waiting(own)
    player_id = player.pk if player else None
    return replies.idle(player_id, rules, Pools.read([player_id] if player_id else []))


def pool_named(rules: str | None) -> str:
    if rules is not None:
        require_one_of("rules", rules, RULE_SETS)
    return rules or COUNTS.name


def _waiting(own: Seek) -> replies.Reply:
    waited = max(0, int((timezone.now() - own.since).total_seconds()))
    return replies.waiting(own, Pools.read([own.player_id])) | {"waited": waited}


@route("POST")
def cancel(request: HttpRequest) -> HttpResponse:
    """A game that was made first stands: its other player may be in it already."""
    body_of(request)  # Nothing in it is used, but its limit holds.
    player = find_player(request)
    found = seeks.cancel(player.pk, keep_place="keep_place" in request.GET) if player else None
    if found and found.open_game:
        return JsonResponse(replies.paired(found.open_game))
    was_waiting = found and found.has_a_place(timezone.now())
    return JsonResponse(replies.CANCELLED if was_waiting else replies.IDLE)
