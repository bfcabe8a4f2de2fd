"""Beginning a daily, and recording how it ended."""

from datetime import date, datetime

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player, today
from daily import days, streaks
from daily.generator import challenge_for
from daily.models import Attempt, Challenge, Tally
from daily.series import DUEL, Series
from games import services
from games.models import Game, Guess, Mode, Seat
from games.refusals import Refusal
from games.room import Room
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
    player: Player, day: date, series: Series, address: str, *, hard: bool, archive: bool
) -> tuple[Attempt, bool]:
    """The player's one attempt at a day, and whether this call made it."""
    if attempt := attempt_of(player, day, series):
        return attempt, False
    services.spend_new_game(player.pk, address)
    now = timezone.now()
    challenge = challenge_for(day, series)
    counts = series.is_today_somewhere(day, now) and not archive
    try:
        with transaction.atomic():
            return Attempt.objects.create(
                challenge=challenge,
                player=player,
                game=_store_game(challenge, player, now, hard),
                counts_until=series.closes_at(day) if counts else None,
            ), True
    except IntegrityError:
        if attempt := attempt_of(player, day, series):  # Another tab got there first.
            return attempt, False
        raise


def _store_game(challenge: Challenge, player: Player, now: datetime, hard: bool) -> Game:
    game = Game(
        mode=Mode.DAILY, rules=challenge.rules, edition_id=challenge.edition_id, created_at=now
    )
    if not challenge.computer_moves:
        return services.store_puzzle(game, player, challenge.word_to_find, hard=hard)
    game.starter, game.status, game.turn_started_at = 0, Status.PLAYING.value, now
    human = Seat(player=player, secret=challenge.players_word)
    computer = Seat(secret=challenge.word_to_find, script=challenge.computer_moves)
    return services.store_game(game, human, computer)


def record_ending(room: Room) -> None:
    """Runs in the transaction that ends the game."""
    attempt = Attempt.objects.select_related("challenge", "player").get(game=room.game)
    ending, challenge = room.duel.ending, attempt.challenge
    assert ending is not None
    # A duel that the computer wins was solved too; a puzzle that runs out of guesses was not.
    in_time = attempt.counts_at(ending.at)
    if ending.reason is not Reason.SOLVED or not in_time or attempt.completed_the_day:
        return
    attempt.completed_the_day = True
    attempt.save(update_fields=["completed_the_day"])
    streaks.pay_what_is_due(attempt.player)
    tally, _ = challenge.tallies.get_or_create(score=room.duel.score(0) or Tally.LOST)
    Tally.objects.filter(pk=tally.pk).update(players=F("players") + 1)


def still_counting(player: Player | None) -> Attempt | None:
    """Yesterday's attempt, while finishing it would still complete that day."""
    yesterday = today() - days.DAY
    attempt = attempt_of(player, yesterday)
    if attempt is None or attempt.game.ended_at:
        return None
    return attempt if attempt.counts_at(timezone.now()) else None


def keep_one(accounts: Attempt, guests: Attempt) -> None:
    """Of two at one date the account's stays, and a duel that either completed is complete."""
    if _gives_way(accounts, guests):
        accounts.game.delete()
        return
    if guests.completed_the_day and accounts.completed_the_day:
        score = guests.game.seats.get(index=0).score or Tally.LOST
        guests.challenge.tallies.filter(score=score, players__gt=0).update(players=F("players") - 1)
    elif guests.completed_the_day and guests.challenge.rules == DUEL.rules:
        accounts.completed_the_day = True
        accounts.save(update_fields=["completed_the_day"])
    guests.game.delete()


def _gives_way(accounts: Attempt, guests: Attempt) -> bool:
    if accounts.game.ended_at:
        return False
    # A puzzle is won or lost whole, so one that was finished stays over one that was not.
    if guests.game.ended_at and guests.challenge.rules != DUEL.rules:
        return True
    return not Guess.objects.filter(seat__game=accounts.game).exists()  # Opened, but not played.
