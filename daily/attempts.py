"""Beginning a daily, and recording how it ended."""

from datetime import date, datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import Player
from daily import days, streaks, tallies
from daily.generator import challenge_for
from daily.models import Attempt, Challenge
from daily.series import DUEL, Series
from games.models import Game, Seat
from games.modes import Mode
from games.refusals import Refusal
from games.room import creating
from games.room.state import Room
from games.rules import Reason, Status


def require_playable(day: date, series: Series) -> None:
    if day > series.newest_day(timezone.now()):
        raise Refusal("no_such_day", "That day has not come yet.")
    if day < days.FIRST_DAY:
        raise Refusal("no_such_day", f"The first daily was on {days.FIRST_DAY}.")


def attempt_of(player: Player | None, day: date, series: Series = DUEL) -> Attempt | None:
    if player is None:
        return None
    attempts = player.attempts.filter(challenge__date=day, challenge__rules=series.rules)
    return attempts.select_related("game", "challenge").first()


def begin(
    player: Player,
    day: date,
    series: Series,
    address: str,
    *,
    hard: bool,
    archive: bool,
    utc_offset: timedelta | None = None,
) -> tuple[Attempt, bool]:
    """The player's one attempt at a day, and whether this call made it."""
    if attempt := attempt_of(player, day, series):
        return attempt, False
    creating.spend_new_game(player.pk, address)
    now = timezone.now()
    challenge = challenge_for(day, series)
    counts = series.is_today_somewhere(day, now) and not archive
    try:
        with transaction.atomic():
            lock_player(player.pk)  # A sign-in may be moving a guest's attempt at this day here.
            return Attempt.objects.create(
                challenge=challenge,
                player=player,
                game=_store_game(challenge, player, now, hard),
                counts_until=series.closes_at(day) if counts else None,
                utc_offset=utc_offset,
            ), True
    except IntegrityError:
        if attempt := attempt_of(player, day, series):  # Another tab got there first.
            return attempt, False
        raise


def _store_game(challenge: Challenge, player: Player, now: datetime, hard: bool) -> Game:
    game = creating.blank_game(Mode.DAILY, challenge.rules, challenge.edition_id, now)
    if challenge.series.is_puzzle:
        return creating.store_puzzle(game, player, challenge.word_to_find, hard=hard)
    game.starter, game.status, game.turn_started_at = 0, Status.PLAYING.value, now
    human = Seat(player=player, secret=challenge.players_word, dealt=True)
    computer = Seat(secret=challenge.word_to_find, script=challenge.computer_moves, dealt=True)
    return creating.store_game(game, human, computer)


def record_ending(room: Room) -> None:
    """Runs in the transaction that ends the game."""
    attempt = Attempt.objects.select_related("challenge", "player", "game").get(game=room.game)
    count_result(attempt)
    if attempt.completed_the_day and attempt.challenge.series.has_badges:
        streaks.pay_what_is_due(attempt.player)


def count_result(attempt: Attempt) -> None:
    """If it ended in time, add it to the day's chart and to its player's streak."""
    if attempt.completed_the_day or not tallies.has_result(attempt):
        return
    # A duel that the computer wins was solved too; a puzzle that runs out of guesses was not.
    if attempt.game.end_reason == Reason.SOLVED.value:
        attempt.completed_the_day = True
        attempt.save(update_fields=["completed_the_day"])
    tallies.add(attempt)
