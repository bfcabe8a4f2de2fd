"""The JSON routes of a seek."""

from functools import partial

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import find_player
from games.clock import DAYS
from games.codes import read_code
from games.commands.registry import decode
from games.offer import assumed_language
from games.ops import throttle
from games.refusals import Refusal, require_one_of
from games.room.creation import spend_new_game
from games.web.languages import checked_word_set, require_classic_length
from games.web.responses import address_of, body_of, route
from games.web.visitors import player_or_new_guest
from ladder import replies, seeks, slow_seeks
from ladder.models import Pool, Seek, SlowSeek
from ladder.pairing import pair_pool
from ladder.pools import Pools
from solver.rulesets import COUNTS, RULE_SETS
from solver.word_sets import DEFAULT_LENGTH


class NewSeek(msgspec.Struct):
    rules: str | None = None
    language: str = msgspec.field(default_factory=assumed_language)
    # Read only so that another length is refused, and not ignored.
    length: int = DEFAULT_LENGTH
    # False from a page, which would otherwise seek on as a new guest once its player had gone.
    new_guest: bool = True
    # The code of a game whose other player is not wanted again, or "" for anyone.
    avoid: str | None = None
    # For each move of a slow game. Without it, the seek is for a live one.
    days: int | None = None
    # True from someone who was offered a slow game, and would not leave one if that has gone.
    take_only: bool = False


@route("GET", "POST")
def seek(request: HttpRequest) -> HttpResponse:
    seeks.require_strangers()
    return JsonResponse(_enter(request) if request.method == "POST" else _look(request))


def _enter(request: HttpRequest) -> replies.Reply:
    wanted = decode(body_of(request) or b"{}", NewSeek)
    pool = pool_named(wanted.rules, wanted.language)
    require_classic_length(wanted.length, "a quick match")
    if wanted.days is not None:
        require_one_of("days", wanted.days, DAYS)
    elif wanted.take_only:
        raise Refusal("bad_request", "`take_only` is only for a seek with `days`.")
    player = player_or_new_guest(request) if wanted.new_guest else find_player(request)
    if player is None:
        raise Refusal("forbidden", _("This browser is signed out, so the search has stopped."))
    throttle.spend("commands", player.pk)
    avoid = wanted.avoid and _code_of_own_game(player, wanted.avoid)
    pay = partial(spend_new_game, player.pk, address_of(request))
    if wanted.days:
        avoid = _avoided_by(player) if avoid is None else avoid
        new = SlowSeek(player=player, days=wanted.days, avoid=avoid, **pool._asdict())
        slow = slow_seeks.enter(new, pay, take_only=wanted.take_only)
        return _slow(slow, Pools.read([player.pk]))
    own = seeks.enter(player.pk, pool, pay, avoid)
    if own.game is None:
        # Each request makes one game at most, so none is slow and a crowd cannot pile up.
        pair_pool(pool, most=1)
        own = seeks.settled_seek_of(player.pk) or own
    return replies.paired(own.game) if own.game else _waiting(own)


def _avoided_by(player: Player) -> str:
    """Whoever is looking for a new opponent wants one for a slow game too."""
    own = seeks.seek_of(player.pk)
    return own.avoid if own and own.has_a_place(timezone.now()) else ""


def _code_of_own_game(player: Player, typed: str) -> str:
    """Only a stranger's: the reply names them, and a clubmate may be known by a nickname alone."""
    code = read_code(typed)
    if not (code and player.seats.filter(game__code=code, game__strangers=True).exists()):
        raise Refusal("bad_request", "`avoid` must be the code of your game with a stranger.")
    return code


def _look(request: HttpRequest) -> replies.Reply:
    """Changes nothing, so a page can carry a seek on without ever beginning one."""
    pool, days = _pool_in_query(request), days_named(request.GET.get("days"))
    player = find_player(request)
    own = seeks.seek_of(player.pk) if player and not days else None
    if own and own.open_game:
        return replies.paired(own.open_game)
    if own and own.has_a_place(timezone.now()):
        return _waiting(own)
    player_id = player.pk if player else None
    pools = Pools.read([player_id] if player_id else [])
    for slow in pools.slow.seeks_of(player_id):
        if not days or slow.terms == (pool, days):
            return _slow(slow, pools)
    return replies.idle(player_id, pool, pools)


def _pool_in_query(request: HttpRequest) -> Pool:
    return pool_named(request.GET.get("rules"), request.GET.get("language", assumed_language()))


def pool_named(rules: str | None, language: str) -> Pool:
    if rules is not None:
        require_one_of("rules", rules, RULE_SETS)
    return Pool(rules or COUNTS.name, checked_word_set(language).language.code)


def days_named(days: str | None) -> int | None:
    if days is None:
        return None
    require_one_of("days", days, [str(choice) for choice in DAYS])
    return int(days)


def _waiting(own: Seek) -> replies.Reply:
    return replies.waiting(own, Pools.read([own.player_id])) | _waited(own)


def _slow(own: SlowSeek, pools: Pools) -> replies.Reply:
    return replies.slow(own, pools) | ({} if own.game else _waited(own))


def _waited(own: Seek | SlowSeek) -> replies.Reply:
    return {"waited": max(0, int((timezone.now() - own.since).total_seconds()))}


@route("POST")
def cancel(request: HttpRequest) -> HttpResponse:
    """A game that was made first stands: its other player may be in it already."""
    body_of(request)  # Nothing in it is used, but its limit holds.
    days, keep_place = days_named(request.GET.get("days")), "keep_place" in request.GET
    terms = _pool_in_query(request)._asdict() | {"days": days} if days else {}
    if (player := find_player(request)) is None:
        return JsonResponse(replies.IDLE)
    reply = replies.IDLE if terms else _cancel_live(player, keep_place=keep_place)
    if reply == replies.IDLE and not (keep_place or "live" in request.GET):
        reply = _withdraw(player, terms)
    return JsonResponse(reply)


def _cancel_live(player: Player, *, keep_place: bool) -> replies.Reply:
    found = seeks.cancel(player.pk, keep_place=keep_place)
    if found and found.open_game:
        return replies.paired(found.open_game)
    return replies.CANCELLED if found and found.has_a_place(timezone.now()) else replies.IDLE


def _withdraw(player: Player, terms: dict[str, object]) -> replies.Reply:
    if (found := slow_seeks.withdraw(player.pk, **terms)) is None:
        return replies.IDLE
    return replies.paired(found.game) if found.game else replies.CANCELLED
