"""A seek's life: it begins, is kept alive, and is cancelled or lapses.

A player who looks for a new opponent has no more use for a rematch with the last stranger, so a
seek calls that off. A slow game's rematch can be played alongside, and is left alone.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lifecycle import lock_player
from common.database import latest_first
from games.models import Seat
from games.refusals import Refusal
from games.room.access import require_may_meet, seat_held_by
from games.room.changes import changing, lock_games_of, settle
from games.room.state import Room
from games.rules import Status
from games.rules import cancel as cancel_duel
from ladder.models import Pool, Seek
from ladder.walk_outs import require_no_wait

# How long one sign of life keeps a seek alive.
LEASE = timedelta(seconds=15)


def seek_of(player_id: int) -> Seek | None:
    """Its game is read only if it has one: building the join would cost more than the query."""
    return Seek.objects.filter(player=player_id).first()


@transaction.atomic
def settled_seek_of(player_id: int) -> Seek | None:
    """Wait for any pairing of this player that another request or the job has under way."""
    lock_player(player_id)
    return seek_of(player_id)


def no_quick_match() -> Refusal:
    message = _("This site has no quick match. To play a friend, send them a game's link.")
    return Refusal("not_available", message)


def require_strangers() -> None:
    if not settings.STRANGERS:
        raise no_quick_match()


def require_may_seek(player_id: int) -> None:
    require_strangers()
    require_may_meet(player_id, None)
    require_no_wait(player_id)


def drop_if_barred(player_id: int) -> Refusal | None:
    """End the seek of a player who may not have one, and give the reason."""
    try:
        require_may_seek(player_id)
    except Refusal as refusal:
        if Seek.objects.unpaired().filter(player=player_id).exists():
            cancel(player_id)
        return refusal
    return None


def enter(
    player_id: int, pool: Pool, pay: Callable[[], object] = lambda: None, avoid: str | None = None
) -> Seek:
    """Begin a seek, or keep it alive. One whose game is still open is returned as it is.

    `pay` is called only for a new seek, and may refuse it. With no `avoid`, a seek keeps its own.
    """
    if (seek := seek_of(player_id)) and _is_in_its_game(seek):
        return seek
    if refusal := drop_if_barred(player_id):
        raise refusal
    with transaction.atomic():
        if not lock_player(player_id):  # A guest who has just signed in, or a deleted player.
            raise Refusal("unavailable", retry_after=1)
        seek, now = seek_of(player_id) or Seek(player_id=player_id), timezone.now()
        if seek.open_game:
            return seek
        was_looking = seek.pk and seek.is_live(now)
        if not (seek.pk and seek.has_a_place(now)):
            seek.at_front = _was_let_down(seek)
            if not seek.at_front:
                pay()
            seek.since, seek.game, seek.avoid = now, None, ""
        if avoid is not None:
            seek.avoid = avoid
        seek.rules, seek.language, seek.lapses_at = pool.rules, pool.language, now + LEASE
        seek.save()
    if not was_looking:
        _call_off_rematches(player_id)
    return seek


def _is_in_its_game(seek: Seek) -> bool:
    if not (game := seek.open_game):
        return False
    if all(due is None or timezone.now() < due for due in (game.deadline_at, game.expires_at)):
        return True
    with suppress(Refusal):  # It may have been deleted since.
        return settle(Room.load(game.code)).duel.ending is None
    return False


def _was_let_down(seek: Seek) -> bool:
    """Whether its game was called off, through no fault of this player's."""
    if seek.game is None or seek.game.status != Status.CANCELLED:
        return False
    return Seat.objects.filter(game=seek.game, player=seek.player_id, called_off="").exists()


@transaction.atomic
def cancel(player_id: int, *, keep_place: bool = False) -> Seek | None:
    """End a seek, unless it has been paired. The result is the seek as it was found."""
    seek = settled_seek_of(player_id)
    if keep_place:
        let_lapse([player_id])
    elif seek and seek.game is None:
        Seek.objects.filter(pk=seek.pk).delete()
    return seek


def keep_alive(player_ids: Collection[int]) -> None:
    """For players with a socket open. It revives a seek that has a place, and never begins one."""
    now = timezone.now()
    due = Seek.objects.revivable(now).filter(player__in=player_ids, lapses_at__lt=now + LEASE / 2)
    if due.exists():
        with transaction.atomic():
            # Waiting for rows that a pairing holds could deadlock. The next round will do.
            free = list(due.select_for_update(skip_locked=True))
            Seek.objects.filter(pk__in=[seek.pk for seek in free]).update(lapses_at=now + LEASE)
        for seek in free:
            if not seek.is_live(now):
                _call_off_rematches(seek.player_id)


def let_lapse(player_ids: Collection[int]) -> None:
    """Their pages have gone, so a game would find nobody. The next page revives a seek."""
    now = timezone.now()
    Seek.objects.live(now).filter(player__in=player_ids).update(lapses_at=now)


def _call_off_rematches(player_id: int) -> None:
    """Call it once the player's seek is committed, so that no offer can fall between the two."""
    with transaction.atomic():  # Waits for an offer that is being made.
        latest = _among_strangers(player_id, Status.FINISHED).order_by(latest_first())[:1]
        lock_games_of(latest)
    offers = _among_strangers(player_id, Status.CHOOSING).exclude(game__rematch_of="")
    for code, seat in offers.values_list("game__code", "index"):
        with suppress(Refusal), changing(code) as room:  # It may just have begun, or ended.
            room.duel = cancel_duel(room.duel, room.now, by=seat)


def _among_strangers(player_id: int, status: Status) -> QuerySet[Seat]:
    return Seat.objects.filter(
        player=player_id,
        game__strangers=True,
        game__days=None,
        game__status=status.value,
        game__expires_at__gt=timezone.now(),
    )


def require_still_there(other_id: int, rematch_of: Room | None, **kwargs: Any) -> None:
    if rematch_of is None or not rematch_of.game.strangers:
        return
    seat = seat_held_by(rematch_of, other_id)
    if seat is not None and _has_moved_on(rematch_of, seat):
        name = rematch_of.name_of(seat)
        raise Refusal(
            "not_available", _("%(name)s has gone to find a new opponent.") % {"name": name}
        )


def describe(room: Room, seat: int, **kwargs: Any) -> dict[str, bool]:
    is_their_doing = room.duel.sides[1 - seat].called_off
    if room.game.strangers and room.game.rematch_of and is_their_doing:
        return {"moved_on": _has_moved_on(room, 1 - seat)}
    return {}


def _has_moved_on(room: Room, seat: int) -> bool:
    if room.game.days:
        return False
    seek = Seek.objects.filter(player__in=[room.seats[seat].player_id]).first()
    return seek is not None and (seek.is_live(room.now) or seek.open_game is not None)
