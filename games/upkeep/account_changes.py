"""What happens to games and sockets when a player signs in, signs out or is deleted."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import rules
from games.live import broadcast
from games.models import OPEN_STATUSES, Game, Notes, Seat
from games.modes import modes_where
from games.room.changing import changing, lock_games_of
from games.room.karma import key_prefix
from games.signals import ending_together


def live_seats(player: Player) -> QuerySet[Seat]:
    """The seats in which a socket could still do or hear something."""
    live = Q(game__expires_at__gt=timezone.now()) | Q(game__status__in=OPEN_STATUSES)
    return player.seats.filter(live).select_related("game").order_by("game_id")


def _remote_seats(player: Player) -> QuerySet[Seat]:
    """The live seats that face another person's device."""
    return live_seats(player).filter(game__mode__in=modes_where(lambda traits: traits.remote))


def _dismiss(seats: QuerySet[Seat], only: str | None = None, keep: str | None = None) -> None:
    event = {"type": "room.dismiss", "only": only, "keep": keep}
    events = {broadcast.seat_group(seat.game.code, seat.index): event for seat in seats}
    transaction.on_commit(lambda: broadcast.send(events), robust=True)


def _hold(seats: QuerySet[Seat]) -> list[Seat]:
    """Lock these seats' games, and then whatever ending them would lock.

    Taking the locks game by game could deadlock with an ending elsewhere. Any game that is changed
    may end, since its clock may have run out.
    """
    held = list(seats)
    lock_games_of(Seat.objects.filter(pk__in=[seat.pk for seat in held]))
    games = Game.objects.filter(pk__in=[seat.game_id for seat in held])
    ending_together.send(None, games=games.filter(status__in=OPEN_STATUSES))
    return held


def close_sockets(
    player: Player, only: str | None = None, keep: str | None = None, **kwargs: Any
) -> None:
    _dismiss(live_seats(player), only, keep)


def move_seats(guest: Player, player: Player, **kwargs: Any) -> None:
    # Locked first, so a game ending now pays either the guest before this or the account after.
    lock_games_of(guest.seats.all())

    # One person never holds both seats: the account keeps its own, and the game cannot go on.
    against_self = guest.seats.filter(game__in=player.seats.values("game")).select_related("game")
    _dismiss(against_self)
    for seat in against_self:
        Seat.objects.filter(pk=seat.pk).update(player=None, known_as="")
        guest.karma_entries.filter(key__startswith=key_prefix(seat.game.code)).delete()
        with changing(seat.game.code) as room:
            room.duel = rules.void(room.duel, room.now)
            room.mark_changed()

    renamed = list(_remote_seats(guest))
    guest.seats.update(player=player)
    _announce_new_name(renamed)


@transaction.atomic
def vacate_seats(player: Player, **kwargs: Any) -> None:
    """Opponents keep their games and results, against a nameless former player."""
    # A seat that another tab takes meanwhile keeps its player, so that the next sweep finds it.
    taken = list(player.seats.values_list("pk", flat=True))
    # Locked first, or two opponents who leave at once would each keep the game for the other.
    lock_games_of(player.seats.all())
    seated = Seat.objects.filter(game__in=player.seats.values("game"), player__isnull=False)
    opponents_games = seated.exclude(player=player).values("game")
    Game.objects.filter(seats__player=player).exclude(pk__in=opponents_games).delete()
    forfeit_online_games(player)
    vacated = list(live_seats(player))
    Notes.objects.filter(seat__player=player).delete()
    player.seats.filter(pk__in=taken).update(player=None, known_as="")
    _announce_new_name(vacated)


@transaction.atomic
def forfeit_online_games(player: Player, reason: rules.Reason = rules.Reason.LEFT) -> None:
    for seat in _hold(_remote_seats(player).filter(game__status__in=OPEN_STATUSES)):
        with changing(seat.game.code) as room:
            if not room.duel.started:  # Nobody chose this, so it is no decline and no walk-out.
                room.duel = rules.void(room.duel, room.now)
            elif room.duel.ending is None:
                room.duel = rules.leave(room.duel, seat.index, room.now, reason)


def show_new_name(player: Player, **kwargs: Any) -> None:
    _announce_new_name(_hold(_remote_seats(player)))


def _announce_new_name(seats: list[Seat]) -> None:
    for seat in seats:
        with changing(seat.game.code) as room:
            room.mark_changed()
