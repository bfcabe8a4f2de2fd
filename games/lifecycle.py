"""This app's part in signing in and out, deletion, the download and tidying up."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import admin_log
from accounts.lifecycle import purge_idle_guests
from accounts.models import Player
from accounts.signals import Collect, combine, gather
from common import postgres
from common.outcomes import Work, report
from games import notes, rules, word_votes
from games.live import broadcast, downtime, presence
from games.models import OPEN_STATUSES, Game, Notes, Seat
from games.modes import modes_where
from games.room.access import seat_held_by
from games.room.changes import changing, lock_games_of
from games.room.overdue import bring_up_to_date
from games.room.results import key_prefix
from games.room.state import Room
from games.rules import secret_shown
from games.signals import games_deleting, games_locked, tidy_beginning, tidy_requested
from games.stats.records import result_for

EXPORTED_AT_ONCE = 100


def live_seats(player: Player) -> QuerySet[Seat]:
    """The seats in which a socket could still do or hear something."""
    live = Q(game__expires_at__gt=timezone.now()) | Q(game__status__in=OPEN_STATUSES)
    return player.seats.filter(live).select_related("game").order_by("game_id")


def _remote_seats(player: Player) -> QuerySet[Seat]:
    """The live seats that face another person's device."""
    return live_seats(player).filter(game__mode__in=modes_where(lambda traits: traits.remote))


def _roles_of(seats: QuerySet[Seat]) -> list[str]:
    return [f"seat.{pk}" for pk in seats.values_list("pk", flat=True)]


def _hold(seats: QuerySet[Seat]) -> list[Seat]:
    """Lock these seats' games, and then whatever ending them would lock.

    Taking the locks game by game could deadlock with an ending elsewhere. Any game that is changed
    may end, since its clock may have run out.
    """
    held = list(seats)
    lock_games_of(Seat.objects.filter(pk__in=[seat.pk for seat in held]))
    games = Game.objects.filter(pk__in=[seat.game_id for seat in held])
    games_locked.send(None, games=games.filter(status__in=OPEN_STATUSES))
    return held


def close_sockets(
    player: Player, only: str | None = None, keep: str | None = None, **kwargs: Any
) -> None:
    """By seat too, because a socket that was opened by a guest outlasts their signing in."""
    broadcast.dismiss([f"player.{player.pk}", *_roles_of(live_seats(player))], only, keep)


def move_seats(guest: Player, player: Player, **kwargs: Any) -> None:
    # Locked first, so a game ending now pays either the guest before this or the account after.
    lock_games_of(guest.seats.all())

    # One person never holds both seats: the account keeps its own, and the game cannot go on.
    against_self = guest.seats.filter(game__in=player.seats.values("game")).select_related("game")
    broadcast.dismiss(_roles_of(against_self))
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
    _hold(_remote_seats(player))  # What forfeiting locks comes before what deleting does.
    games_deleting.send(None, player=player)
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
    """Other games get the new name when they are next loaded."""
    _announce_new_name(_hold(_remote_seats(player)))


def _announce_new_name(seats: list[Seat]) -> None:
    for seat in seats:
        with changing(seat.game.code) as room:
            room.mark_changed()


def expire_rooms() -> int:
    overdue = Game.objects.filter(status__in=OPEN_STATUSES, expires_at__lte=timezone.now())
    codes = list(overdue.values_list("code", flat=True))
    bring_up_to_date(codes)
    return len(codes)


def tidy() -> dict[str, int]:
    """No rule depends on it: a room also expires when it is loaded."""
    try:
        done = _tidy()
    except Exception:
        report(Work.TIDY, "error")
        raise
    report(Work.TIDY)
    return done


def _tidy() -> dict[str, int]:
    postgres.allow(postgres.LONG_WORK)
    tidy_beginning.send(None)
    done = {"rooms expired": expire_rooms(), "guests purged": purge_idle_guests()}
    done["notes deleted"] = notes.delete_old()
    done["word flags deleted"] = word_votes.delete_old()
    SessionStore.clear_expired()
    presence.delete_old()
    downtime.delete_old()
    admin_log.delete_old()
    return combine(done, gather(tidy_requested))


def export_games(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    return {"games": collect(_exported_games(player))}


def _exported_games(player: Player) -> Iterator[dict[str, Any]]:
    games, last = Game.objects.filter(seats__player=player).order_by("pk"), 0
    while batch := list(games.filter(pk__gt=last)[:EXPORTED_AT_ONCE]):
        yield from (_export(room, player) for room in Room.load_many(batch))
        last = batch[-1].pk


def _export(room: Room, player: Player) -> dict[str, Any]:
    # As it is stored, so that the secrets agree with the status beside them.
    game, duel, own_seat = room.game, room.stored, seat_held_by(room, player.pk)
    return {
        "code": game.code,
        "mode": game.mode,
        "rules": game.rules,
        "language": game.language,
        "length": game.length,
        "level": game.level,
        "par": game.par,
        "hard": game.hard,
        "equal_turns": game.equal_turns,
        "secrets": game.secrets,
        "clock": game.time_control and asdict(game.time_control),
        "days": game.days,
        "rated": game.rated,
        "strangers": game.strangers,
        "quick_match": game.is_quick_match,
        "assisted": game.is_assisted,
        "branch_of": game.branch_of or None,
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "end_reason": game.end_reason or None,
        "seats": [
            {
                "you": seat.index == own_seat,
                "name": room.names[seat.index],
                "won": game.winner == seat.index,
                "result": result_for(duel, seat.index),
                "called_off": seat.called_off or None,
                "score": seat.score,
                "ms_left": game.time_left and game.time_left[seat.index],
                "skill": seat.skill,
                "secret": secret_shown(
                    duel, seat.index, own_seat, shared_device=room.traits.shared_device
                ),
                "guesses": [
                    {"word": move.word, "clue": duel.rules.show(move)} for move in side.moves
                ],
            }
            for seat, side in zip(room.seats, duel.sides, strict=True)
        ],
    }
