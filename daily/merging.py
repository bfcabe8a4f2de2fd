"""Choosing between a guest's attempt at a day and an account's, when the guest signs in."""

from daily import attempts, tallies
from daily.models import Attempt, Forward
from games.models import Guess


def keep_one(accounts: Attempt, guests: Attempt) -> None:
    """Delete one of two attempts at one day. Its code then leads to the other."""
    kept, lost = (guests, accounts) if _gives_way(accounts, guests) else (accounts, guests)
    if tallies.has_result(lost):
        tallies.remove(lost)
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
    kept.tried_elsewhere |= Attempt.objects.filter(Attempt.was_tried(), pk=lost.pk).exists()
    kept.save(update_fields=["counts_until", "tried_elsewhere"])
    if was_archive:
        attempts.count_result(kept)
