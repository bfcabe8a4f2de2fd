"""The daily's part in signing in, in a profile's summary and in the download."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from daily import attempts, badges, results
from daily.history import duel_histories_of
from daily.models import Attempt, Forward
from games.models import Guess
from games.offer import assumed_language
from games.room.changes import lock_games_of


@transaction.atomic
def move_attempts(guest: Player, player: Player, **kwargs: Any) -> None:
    doubled = guest.attempts.filter(challenge__in=player.attempts.values("challenge"))
    pairs = Attempt.objects.filter(
        player__in=[guest, player], challenge__in=doubled.values("challenge")
    )
    # Locked before they are compared, since either may be ending on another device.
    lock_games_of(pairs)
    for guests in doubled.order_by("challenge"):
        _keep_one(player.attempts.get(challenge=guests.challenge), guests)
    guest.attempts.update(player=player)

    announced = guest.badges.filter(celebrated=True).values("days")
    player.badges.filter(days__in=announced).update(celebrated=True)
    guest.badges.exclude(days__in=player.badges.values("days")).update(player=player)
    badges.award_earned(player, max(duel_histories_of(player).values(), key=lambda one: one.best))


def _keep_one(accounts: Attempt, guests: Attempt) -> None:
    """Delete one of two attempts at one day. Its code then leads to the other."""
    kept, lost = (guests, accounts) if _gives_way(accounts, guests) else (accounts, guests)
    if results.has_result(lost):
        results.remove_from_tally(lost)
    if lost.counts_until:
        _take_over_the_day(kept, lost)
    lost.forwards.update(attempt=kept)
    Forward.objects.update_or_create(code=lost.game.code, defaults={"attempt": kept})
    lost.game.delete()


def _gives_way(accounts: Attempt, guests: Attempt) -> bool:
    """The first to end stays, since every ending shows the word. In a tie the account's does."""
    if (
        accounts.completed_the_day
        and accounts.challenge.has_closed
        and not guests.completed_the_day
    ):
        return False  # Whoever last used a shared computer must not break a streak in its past.
    accounts_end, guests_end = accounts.game.ended_at, guests.game.ended_at
    if accounts_end and guests_end:
        return guests_end < accounts_end
    if accounts_end or guests_end:
        return guests_end is not None
    return _guesses_in(accounts) < _guesses_in(guests)


def _guesses_in(attempt: Attempt) -> int:
    return Guess.objects.filter(seat__game=attempt.game).count()


def _take_over_the_day(kept: Attempt, lost: Attempt) -> None:
    """The day was begun in time on the other board, so it counts on this one, win or lose."""
    was_archive = kept.counts_until is None
    kept.counts_until = lost.counts_until
    # A guess that came after this board had ended was of no help to it.
    end = min(filter(None, (lost.counts_until, kept.game.ended_at)))
    guesses = Guess.objects.filter(seat__game=lost.game, made_at__lte=end)
    kept.tried_elsewhere |= lost.tried_elsewhere or guesses.exists()
    kept.save(update_fields=["counts_until", "tried_elsewhere"])
    if was_archive:
        attempts.count_result(kept)


def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    histories = duel_histories_of(player)
    standing = badges.standing_of(player, histories[assumed_language()])
    return {
        "streak": standing.streak,
        "best_streak": standing.best,
        "streaks": {language: history.streak for language, history in histories.items()},
        "best_streaks": {language: history.best for language, history in histories.items()},
        "badges": [{"name": b.name, "days": b.days} for b in standing.badges if b.earned],
    }


def export_attempts(player: Player, **kwargs: Any) -> dict[str, Any]:
    rows = player.attempts.order_by("challenge__date", "pk").values_list(
        *("challenge__date", "challenge__rules", "challenge__language"),
        *("game__code", "completed_the_day", "counts_until"),
    )
    dailies = [
        {
            "date": day,
            "rules": rules,
            "language": language,
            "game": code,
            "completed": done,
            "archive": until is None,
        }
        for day, rules, language, code, done, until in rows
    ]
    return {"dailies": dailies}
