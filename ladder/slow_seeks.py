"""A slow game that is left open for the next person: leaving one, taking one and withdrawing it.

Nothing keeps a slow seek alive, and it has no bearing on its player's live one.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.lifecycle import lock_player, lock_players
from games.live import broadcast
from games.models import Game
from games.refusals import Refusal
from games.room.access import require_may_meet
from games.room.state import Room
from games.rules import Status
from games.stats import inbox
from ladder import replies
from ladder.models import Pool, SlowSeek
from ladder.pairing import start_game
from ladder.pools import SlowPools
from ladder.seeks import require_may_seek
from solver.word_sets import word_set

OPEN_FOR = timedelta(days=7)
MOST_OPEN = 3


def enter(wanted: SlowSeek, pay: Callable[[], object], *, take_only: bool = False) -> SlowSeek:
    """Take the oldest suitable game that is open, or else leave one. `wanted` is not saved yet.

    A repeat finds the same seek, until its player has chosen a word for its game. `pay` is called
    only for a new seek, and may refuse it.
    """
    if (own := _stored(wanted)) and own.game:
        return own
    require_may_seek(wanted.player_id)
    if taken := _take(own or wanted, pay):
        return taken
    own = _stored(wanted) if take_only else _leave(wanted, pay)
    if own is None:  # Nor did this player's other tab get it.
        raise Refusal("not_available", _("Sorry, that game has just been taken or withdrawn."))
    # Of two who leave one at the same moment, the later to look sees the other's.
    return own if own.game else _take(own) or _stored(wanted) or own


def _stored(wanted: SlowSeek) -> SlowSeek | None:
    theirs = SlowSeek.objects.standing(timezone.now()).filter(player=wanted.player_id)
    seek = theirs.filter(days=wanted.days, **wanted.pool._asdict()).first()
    return None if seek and seek.has_word else seek


def _take(seek: SlowSeek, pay: Callable[[], object] = lambda: None) -> SlowSeek | None:
    pools = SlowPools({seek.player_id: seek.avoid}, timezone.now())
    for offer in pools.offers_to(seek.player_id):
        if offer.terms == seek.terms and (own := _pair(seek, offer, pay)):
            return own
    return None


@transaction.atomic
def _pair(seek: SlowSeek, offer: SlowSeek, pay: Callable[[], object]) -> SlowSeek | None:
    """Both seeks are read again under the locks, as either may have been taken or withdrawn."""
    players = lock_players(seek.player_id, offer.player_id)
    own, now = _stored(seek), timezone.now()
    if own and own.game:
        return own
    still_open = SlowSeek.objects.waiting(now).filter(pk=offer.pk)
    if len(players) < 2 or (seek.pk and not own) or not still_open.exists():
        return None
    try:
        require_may_meet(seek.player_id, offer.player_id)
    except Refusal:
        return None
    if own is None:
        pay()
        own, seek.since, seek.lapses_at = seek, now, now
    own.game = start_game(seek.pool, *players, days=seek.days)
    own.save()
    still_open.update(game=own.game)
    return own


@transaction.atomic
def _leave(wanted: SlowSeek, pay: Callable[[], object]) -> SlowSeek:
    if not lock_player(wanted.player_id):  # A guest who has just signed in, or a deleted player.
        raise Refusal("unavailable", retry_after=1)
    if own := _stored(wanted):
        return own
    now = timezone.now()
    if SlowSeek.objects.waiting(now).filter(player=wanted.player_id).count() >= MOST_OPEN:
        message = ngettext(
            "You already have %(count)s slow game open. Withdraw one on the home page first.",
            "You already have %(count)s slow games open. Withdraw one on the home page first.",
            MOST_OPEN,
        )
        raise Refusal("not_available", message % {"count": MOST_OPEN})
    pay()
    wanted.since, wanted.lapses_at = now, now + OPEN_FOR
    wanted.save()
    _announce(wanted.player_id)
    return wanted


@transaction.atomic
def withdraw(player_id: int, **terms: object) -> SlowSeek | None:
    """End those that nobody has taken. The result is the most pressing, as it was found."""
    lock_player(player_id)
    found = SlowSeek.objects.standing(timezone.now()).filter(player=player_id, **terms).first()
    if SlowSeek.objects.filter(player=player_id, game=None, **terms).delete()[0]:
        _announce(player_id)
    return found


def reopen_if_let_down(room: Room, **kwargs: Any) -> None:
    """A game that was left open stays so, if whoever took it backs out before it begins."""
    game, duel = room.game, room.duel
    if not (game.is_quick_match and game.days) or duel.started:
        return

    def reopen() -> None:
        for seat, side in zip(room.seats, duel.sides, strict=True):
            was_ready = side.secret if duel.status is Status.EXPIRED else not side.called_off
            if was_ready and seat.player_id:
                _reopen(seat.player_id, game)

    transaction.on_commit(reopen, robust=True)  # A player is locked before any game.


@transaction.atomic
def _reopen(player_id: int, game: Game) -> None:
    lock_player(player_id)
    theirs, now = SlowSeek.objects.filter(player=player_id), timezone.now()
    left = [seek.terms for seek in theirs.waiting(now)]
    has_room = len(left) < MOST_OPEN and (Pool(game.rules, game.language), game.days) not in left
    if has_room and theirs.filter(game=game, lapses_at__gt=now).update(game=None, avoid=game.code):
        _announce(player_id)


def _announce(player_id: int) -> None:
    broadcast.announce(replies.topic_of(player_id), inbox.topic_of(player_id))


def pair_left_over() -> None:
    """Two that a block or a wait kept apart can meet once it is over."""
    if not settings.STRANGERS:
        return
    for seek in SlowPools({}, timezone.now()).on_offer:
        _take(seek)


def move(guest_id: int, player_id: int) -> None:
    """The account keeps the newest of each kind, and no more than anyone may have."""
    both = SlowSeek.objects.filter(player__in=[guest_id, player_id])
    newest: dict[tuple[Pool, int], int] = {}
    for seek in both.waiting(timezone.now()).order_by("-since", "-pk"):
        newest.setdefault(seek.terms, seek.pk)
    both.filter(game=None).exclude(pk__in=list(newest.values())[:MOST_OPEN]).delete()
    if both.update(player=player_id):
        _announce(player_id)


def list_for_inbox(player_id: int, **kwargs: Any) -> dict[str, list[inbox.LeftOpen]]:
    if not settings.STRANGERS:
        return {}
    theirs = SlowSeek.objects.waiting(timezone.now()).filter(player=player_id).order_by("pk")
    return {
        "left_open": [
            inbox.LeftOpen(one.rules, word_set(one.language), one.days, one.lapses_at)
            for one in theirs
        ]
    }
