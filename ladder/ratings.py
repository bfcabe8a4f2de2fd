"""Whether a rated game counts, what it does to ratings, and how they are reported.

A rating changes in one place: `rate`, in the transaction that ends its game.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.models import Game, Seat
from games.room import view_types
from games.room.state import Room
from games.rules import Status
from ladder import glicko
from ladder.glicko import FIRST_RATING, Estimate
from ladder.models import Exclusion, Rating, RatingEntry, Uncounted, is_provisional
from solver.rulesets import RULE_SETS

GAMES_A_DAY = 3

# The pair's games that hold the day's places.
#
# A game belongs to the UTC day on which it was made, and takes one of that day's places when both
# players have guessed. So its place is fixed before anyone can tell who is winning, and neither
# midnight nor the order in which games end can change it. Games that have counted already come
# first, in case several took their places in the same instant.
_PLACED = """
    SELECT game.id FROM games_seat one
    JOIN games_seat other ON other.game_id = one.game_id
    JOIN games_game game ON game.id = one.game_id
    JOIN games_guess opening ON opening.seat_id IN (one.id, other.id) AND opening.number = 1
    WHERE one.player_id = %(one)s AND other.player_id = %(other)s AND game.rated
        AND game.created_at >= %(day)s AND game.created_at < %(next_day)s
    GROUP BY game.id HAVING COUNT(opening.id) = 2
    ORDER BY
        EXISTS (SELECT 1 FROM ladder_ratingentry WHERE game_id = game.id AND uncounted = '') DESC,
        MAX(opening.id)
    LIMIT %(places)s
"""
# A row for each player, whose rating's columns are null if they have none.
# Every view of a rated game in play asks this, so it is one query, in plain SQL.
_STAKES = f"""
    SELECT player.id AS player_id, rating.id, rating.rules, rating.rating, rating.deviation,
        rating.volatility, rating.games, rating.played_at,
        EXISTS (
            SELECT 1 FROM ladder_exclusion WHERE player_id = player.id AND cause = %(unranked)s
        ) AS is_unranked,
        (SELECT COUNT(*) FROM ({_PLACED}) placed WHERE placed.id <> %(game)s) AS places_taken
    FROM accounts_player player
    LEFT JOIN ladder_rating rating ON rating.player_id = player.id AND rating.rules = %(rules)s
    WHERE player.id IN (%(one)s, %(other)s)
"""

# By seat.
Entries = dict[int, RatingEntry]


@dataclass(frozen=True)
class Stake:
    """One player's part in a rated game."""

    # Not saved, if they have no rating yet.
    row: Rating
    before: Estimate
    # As far as is known so far.
    uncounted: Uncounted | None

    def entry(self, after: Estimate, uncounted: Uncounted | None, **fields: Any) -> RatingEntry:
        return RatingEntry(
            player_id=self.row.player_id,
            before=self.before.rating,
            after=after.rating,
            deviation=after.deviation,
            uncounted=uncounted or "",
            **fields,
        )


def _stakes_in(room: Room) -> dict[int, Stake]:
    """By seat, for those that have a player."""
    stakes = _stakes_between(room.game, [seat.player_id for seat in room.seats], room.now)
    if room.duel.ending and (flaw := _flaw_in_ending(room)):
        return {seat: replace(stake, uncounted=flaw) for seat, stake in stakes.items()}
    return stakes


def _stakes_between(game: Game, players: Sequence[int | None], now: datetime) -> dict[int, Stake]:
    """By seat, if these players sit in the game and play it to a proper end."""
    day = game.created_at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    values = {
        "game": game.pk,
        "rules": game.rules,
        "one": players[0],
        "other": players[1],
        "day": day,
        "next_day": day + timedelta(days=1),
        "places": GAMES_A_DAY,
        "unranked": Exclusion.Cause.UNRANKED.value,
    }
    stakes = {}
    for found in Rating.objects.raw(_STAKES, values):
        row = found if found.pk else Rating(player_id=found.player_id, rules=game.rules)
        uncounted = _why_uncounted(vars(found)["is_unranked"], vars(found)["places_taken"])
        stakes[players.index(row.player_id)] = Stake(row, row.at(now), uncounted)
    return stakes


def _why_uncounted(is_unranked: bool, places_taken: int) -> Uncounted | None:
    if is_unranked:
        return Uncounted.UNRANKED
    return Uncounted.PAIR_LIMIT if places_taken >= GAMES_A_DAY else None


def _flaw_in_ending(room: Room) -> Uncounted | None:
    """What keeps a game that has ended from counting, whoever played it."""
    if room.duel.status is not Status.FINISHED or not all(seat.player_id for seat in room.seats):
        return Uncounted.NO_RESULT
    return None if all(side.moves for side in room.duel.sides) else Uncounted.TOO_SHORT


def rate(room: Room, **kwargs: Any) -> None:
    """Runs under the game's lock. Writes an entry for each player, even if it does not count."""
    game = room.game
    if not game.rated or game.rating_entries.exists():
        return
    if not _flaw_in_ending(room):
        _lock({(seat.player_id, game.rules) for seat in room.seats if seat.player_id})
    # Read after the lock, so that they include any game that this one has waited for.
    stakes = _stakes_in(room)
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
    """Before one transaction ends several games, lock in one step every rating that may change."""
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
    for rules in {rules for _player, rules in wanted}:
        theirs |= Q(rules=rules, player__in=[player for player, its in wanted if its == rules])
    list(Rating.objects.select_for_update().filter(theirs).order_by("pk").values_list("pk"))


def describe(room: Room, seat: int, **kwargs: Any) -> dict[str, view_types.Ratings]:
    if not room.game.rated:
        return {}
    entries = _stored_entries(room) or _unsaved_entries(_stakes_in(room))
    # A seat has no entry if its player has just been deleted.
    return {"rating": _for_view(entries, seat)} if seat in entries else {}


def for_invitation(game: Game, visitor: Player | None) -> Mapping[str, Any]:
    """What someone would see if they took the empty seat. `you` is None without an account."""
    host = game.seats.values_list("player", flat=True).get(index=0)
    joiner = visitor.pk if visitor and not visitor.is_guest else None
    entries = _unsaved_entries(_stakes_between(game, [host, joiner], timezone.now()))
    if 1 in entries:
        return _for_view(entries, 1)
    return {"you": None, "opponent": _shown(entries[0]) if entries else None, "uncounted": None}


def _stored_entries(room: Room) -> Entries:
    if room.stored.ending is None:
        return {}
    seats = {seat.player_id: seat.index for seat in room.seats}
    entries = RatingEntry.objects.filter(game=room.game)
    return {seats[entry.player_id]: entry for entry in entries if entry.player_id in seats}


def _unsaved_entries(stakes: Mapping[int, Stake]) -> Entries:
    """For a game that has changed nothing yet."""
    return {seat: stake.entry(stake.before, stake.uncounted) for seat, stake in stakes.items()}


def _for_view(entries: Entries, seat: int) -> view_types.Ratings:
    own, other = entries[seat], entries.get(1 - seat)
    return {
        "you": _shown(own),
        "opponent": _shown(other) if other else None,
        "uncounted": _in_words(own.uncounted),
    }


def _in_words(uncounted: str) -> str | None:
    match uncounted:
        case Uncounted.NO_RESULT:
            return _("This game had no result, so no rating changed.")
        case Uncounted.TOO_SHORT:
            return _("This game ended before you had both guessed, so no rating changed.")
        case Uncounted.PAIR_LIMIT:
            return ngettext(
                "Only %(count)s game a day between the same two players counts, "
                "so this one changes no rating.",
                "Only %(count)s games a day between the same two players count, "
                "so this one changes no rating.",
                GAMES_A_DAY,
            ) % {"count": GAMES_A_DAY}
        case Uncounted.UNRANKED:
            return _(
                "A moderator took you off the ladder, so this game does not change your rating."
            )
        case Uncounted.SPARED:
            # It does not say why, which is between the opponent and the moderator.
            return _("This game did not count against you, so your rating is unchanged.")
    return None


def _shown(entry: RatingEntry) -> view_types.Rating:
    return {
        "rating": round(entry.after),
        "provisional": is_provisional(entry.deviation),
        "change": entry.change if entry.pk else None,
    }


def ratings_of(player: Player) -> dict[str, dict[str, Any]]:
    """For each rule set in which a game of theirs has counted."""
    if player.is_guest:
        return {}
    now = timezone.now()
    rows = {row.rules: row for row in Rating.objects.played().filter(player=player)}
    ratings = {}
    for row in filter(None, map(rows.get, RULE_SETS)):
        deviation = row.at(now).deviation
        ratings[row.rules] = {
            "rating": round(row.rating),
            "deviation": round(deviation),
            "games": row.games,
            "provisional": is_provisional(deviation),
        }
    return ratings


def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"ratings": ratings_of(player)}


def pairing_ratings(player_ids: Iterable[int], rules: str) -> dict[int, float]:
    """A rating for each of these players. One who has none gets a newcomer's."""
    ratings = dict.fromkeys(player_ids, FIRST_RATING)
    rows = Rating.objects.filter(player__in=list(ratings), rules=rules)
    return ratings | dict(rows.values_list("player", "rating"))
