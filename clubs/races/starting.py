"""Starting a race's first round, and each one after it."""

from datetime import timedelta

from django.utils import timezone

from clubs.changing import acting
from clubs.models import Member, Race, Round
from clubs.races import boards
from games.editions import Guessable, current_edition
from games.ops import throttle
from games.refusals import Refusal
from games.room import downtime
from games.room.creating import random_word
from games.rules import read_secret
from solver.lexicon import current_lexicon

FEWEST_RACERS, MOST_RACERS = 2, 60
SECONDS = range(10, 3601)
MOST_ROUNDS = 100


def read_word(typed: str | None) -> str | None:
    if typed is None:
        return None
    try:
        return read_secret(typed, current_lexicon(), Guessable(current_edition()))
    except Refusal as refusal:
        raise Refusal("bad_request", f"The word cannot be used. {refusal.message}") from None


def add_round(race: Race, host: Member, word: str | None, *, watch: bool) -> Round:
    """With a `word` of their own, the host always watches."""
    played = list(race.rounds.values_list("word", flat=True))
    if len(played) >= MOST_ROUNDS:
        raise Refusal("not_available", f"A race has {MOST_ROUNDS} rounds at most. Start another.")
    dealt = next(drawn for drawn in iter(random_word, None) if drawn not in played)
    return race.rounds.create(
        number=len(played) + 1,
        word=word or dealt,
        dealt=not word,
        watcher=host if word or watch else None,
    )


def require_open(race: Race) -> None:
    race.refresh_from_db(fields=["active_at"])
    if race.has_closed:
        raise Refusal("expired", "This race is over. Start another.", title="This race is over")


def start(race: Race, host: Member) -> None:
    with acting(host, as_leader=True):
        first = race.latest_round()
        if first.deadline_at is None:
            _begin(first)


def start_next(
    race: Race, host: Member, typed_word: str | None, watch: bool | None, after: int | None
) -> None:
    """`after` names the round that the host saw end, which makes a repeat harmless.

    A host who does not say whether they `watch` does as they did last time.
    """
    word = read_word(typed_word)
    with acting(host, as_leader=True):
        last = race.latest_round()
        if after is not None and after < last.number:
            return
        if last.ended_at is None:
            raise Refusal("not_available", "This round has not ended yet.")
        watch = last.watcher_id == host.pk if watch is None else watch
        _begin(add_round(race, host, word, watch=watch))
        throttle.spend("rounds", host.player_id)


def _begin(round_: Round) -> None:
    race, now = round_.race, timezone.now()
    require_open(race)
    racers = boards.racers_in(round_).count()
    if racers < FEWEST_RACERS:
        raise Refusal("not_available", "A race needs two players. Share the code first.")
    if racers > MOST_RACERS:
        raise Refusal("full", f"{MOST_RACERS} others are racing, so you can only watch.")
    round_.deadline_at = now + timedelta(seconds=race.seconds)
    round_.downtime = downtime.total(now)
    round_.save()
    race.active_at = now
    race.save(update_fields=["active_at"])
    boards.deal(round_)
