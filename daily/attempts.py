"""A player's game of a daily: beginning it, its part of the view, and recording how it ended."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import Player
from daily import badges, results
from daily.generator import challenge_for
from daily.history import history_of
from daily.models import Attempt, Challenge
from daily.series import Series, number_of
from daily.share_text import share_text
from games.models import Game, Seat
from games.modes import Mode
from games.room import creation
from games.room.state import Room
from games.room.view import timestamp
from games.room.view_types import Daily
from games.rules import Reason, Status


def attempt_of(player: Player | None, day: date, series: Series) -> Attempt | None:
    if player is None:
        return None
    attempts = player.attempts.filter(Attempt.at(series, day))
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
    creation.spend_new_game(player.pk, address)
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
    word_set = challenge.series.word_set
    game = creation.blank_game(Mode.DAILY, challenge.rules, word_set, challenge.edition_id, now)
    if challenge.series.is_puzzle:
        return creation.store_puzzle(game, player, challenge.word_to_find, hard=hard)
    game.starter, game.status, game.turn_started_at = 0, Status.PLAYING.value, now
    human = Seat(player=player, secret=challenge.players_word, dealt=True)
    computer = Seat(secret=challenge.word_to_find, script=challenge.computer_moves, dealt=True)
    return creation.store_game(game, human, computer)


def describe(room: Room, **kwargs: Any) -> dict[str, Any]:
    if room.game.mode != Mode.DAILY:
        return {}
    attempt = Attempt.objects.select_related("challenge", "player").filter(game=room.game).first()
    if attempt is None:  # A sign-in has just put another in its place.
        return {}
    day, series = attempt.challenge.date, attempt.challenge.series
    daily: Daily = {
        "date": day.isoformat(),
        "number": number_of(day),
        "page": series.url_for(attempt.player),
        "ends_at": timestamp(series.ends_everywhere_at(day)),
        "counts_until": timestamp(attempt.counts_until),
        "completed": attempt.completed_the_day,
    }
    if room.duel.ending:
        history = history_of(attempt.player, series)
        daily["streak"] = history.streak
        daily["streak_then"] = history.at_end_of(day).streak
        daily["missed"] = day in history.missed
        daily["share"] = share_text(attempt, room.duel)
        if series.has_badges:
            daily["new_badges"] = badges.just_earned(attempt, history)
    return {"daily": daily}


def closings(player: Player, word: str, language: str, **kwargs: Any) -> list[datetime]:
    """When each of the player's dailies that has this word closes."""
    days = Challenge.objects.filter(
        Q(word_to_find=word) | Q(players_word=word),
        language=language,
        attempt__player=player,
    )
    return [challenge.series.closes_at(challenge.date) for challenge in days]


def record_ending(room: Room, **kwargs: Any) -> None:
    """Runs in the transaction that ends the game."""
    if room.game.mode != Mode.DAILY:
        return
    attempt = Attempt.objects.select_related("challenge", "player", "game").get(game=room.game)
    count_result(attempt)
    if attempt.completed_the_day and (series := attempt.challenge.series).has_badges:
        badges.award_earned(attempt.player, history_of(attempt.player, series))


def count_result(attempt: Attempt) -> None:
    """If it ended in time, add it to the day's chart and to its player's streak."""
    if attempt.completed_the_day or not results.has_result(attempt):
        return
    # A duel that the computer wins was solved too; a puzzle that runs out of guesses was not.
    if attempt.game.end_reason == Reason.SOLVED.value:
        attempt.completed_the_day = True
        attempt.save(update_fields=["completed_the_day"])
    results.add_to_tally(attempt)
