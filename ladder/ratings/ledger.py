"""The one place where a rating changes: the transaction that ends a rated game."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet

from games.models import Game, Seat
from games.room.state import Room
from ladder.models.ratings import Rating, RatingEntry, Uncounted
from ladder.ratings import glicko
from ladder.ratings.counting import Stake, flaw_in_ending, stakes_in


def rate(room: Room, **kwargs: Any) -> None:
    """Runs under the game's lock. Writes an entry for each player, even if it does not count."""
    game = room.game
    if not game.rated or game.rating_entries.exists():
        return
    if not flaw_in_ending(room):
        _lock({(seat.player_id, game.rules) for seat in room.seats if seat.player_id})
    # Read after the lock, so that they include any game that this one has waited for.
    stakes = stakes_in(room)
    RatingEntry.objects.bulk_create([_apply(room, seat, stakes) for seat in stakes])


def _apply(room: Room, seat: int, stakes: Mapping[int, Stake]) -> RatingEntry:
    """Store this seat's new rating, if it has one, and return its entry."""
    own = stakes[seat]
    after, uncounted = own.before, own.uncounted
    if uncounted is None:
        opponent, winner = stakes[1 - seat], room.game.winner
        points = 0.5 if winner is None else float(winner == seat)
        earned = glicko.after_period(own.before, [(opponent.before, points)])
        # Against someone who was taken off the ladder during the game, a rating can only rise.
        if opponent.uncounted is Uncounted.UNRANKED and earned.rating <= own.before.rating:
            uncounted = Uncounted.SPARED
        else:
            after = earned
            own.row.add_game(after, room.now)
            own.row.save()
    return own.entry(after, uncounted, game=room.game, made_at=room.now)


def lock_ahead(games: QuerySet[Game], **kwargs: Any) -> None:
    """Lock at once every rating that ending these games could change."""
    seats = Seat.objects.filter(game__in=games.filter(rated=True), player__isnull=False)
    _lock(set(seats.values_list("player", "game__rules")))


def _lock(wanted: set[tuple[int, str]]) -> None:
    """Lock the rating of each player and rule set, and first make any that is missing.

    Making a row waits for anyone else who is making it. So both steps go in an order that every
    caller shares, and two callers cannot deadlock.
    """
    if not wanted:
        return
    blanks = [Rating(player_id=player, rules=rules) for player, rules in sorted(wanted)]
    Rating.objects.bulk_create(blanks, ignore_conflicts=True)
    theirs = Q()
    for rules in {rules for _, rules in wanted}:
        theirs |= Q(rules=rules, player__in=[player for player, its in wanted if its == rules])
    list(Rating.objects.select_for_update().filter(theirs).order_by("pk").values_list("pk"))
