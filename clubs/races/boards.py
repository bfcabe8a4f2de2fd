"""The ordinary solo games on which a round is played."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clubs.models import Entry, Member, Round
from games import rules
from games.editions import current_edition
from games.models import OPEN_STATUSES
from games.modes import Mode
from games.refusals import Refusal
from games.room.changing import changing
from games.room.creating import PUZZLE_GUESSES, blank_game, store_puzzle
from solver.rulesets import COLOURS


def deal(round_: Round) -> None:
    """Give a board to each racer who has had none. The race must be locked."""
    race, edition, now = round_.race, current_edition(), timezone.now()
    limit = PUZZLE_GUESSES if race.rules == COLOURS.name else None
    for member in racers_in(round_).exclude(entries__round=round_).select_related("player"):
        game = blank_game(Mode.RACE, race.rules, edition, now)
        game.race_code, game.sealed = race.code, True
        game.deadline_at, game.downtime = round_.deadline_at, round_.downtime
        store_puzzle(
            game, member.player, round_.word, hard=False, guess_limit=limit, dealt=round_.dealt
        )
        round_.entries.create(member=member, game=game)


def racers_in(round_: Round) -> QuerySet[Member]:
    return Member.objects.active().filter(group=round_.race_id).exclude(watched=round_)


def still_open(entries: QuerySet[Entry]) -> list[str]:
    unfinished = entries.filter(game__status__in=OPEN_STATUSES)
    return list(unfinished.values_list("game__code", flat=True))


def unseal(code: str) -> None:
    """End the board if it is still open, and let it show the word."""
    with changing(code) as room:
        if room.duel.ending is None:
            room.duel = rules.forfeit(room.duel, 0, rules.Reason.TIME, room.now)
        room.duel = replace(room.duel, sealed=False)


def withdraw(entries: QuerySet[Entry]) -> None:
    """Call these boards off. That is after the commit, as no game is locked after its race."""
    codes = still_open(entries)

    def void_them() -> None:
        for code in codes:
            with suppress(Refusal), changing(code) as room:
                room.duel = rules.void(room.duel, room.now)

    transaction.on_commit(void_them, robust=True)
