"""What happens when a game ends, whichever way it ends."""

from contextlib import suppress

from django.db import transaction

from games.models import Game
from games.ops import metrics
from games.refusals import Refusal
from games.room import karma, results
from games.room.changing import changing
from games.room.state import Room
from games.signals import game_ended


def finish(room: Room) -> None:
    """Runs once for each game, under its lock, in the transaction that stores its ending."""
    karma.pay_for_finishing(room)
    results.mark_unseen(room)
    reopen_the_offer(room)
    counter = metrics.games_ended.labels(room.game.mode, room.game.end_reason)
    transaction.on_commit(counter.inc, robust=True)
    # Last, so that the apps above find everything else done.
    game_ended.send(Room, room=room)


def reopen_the_offer(room: Room) -> None:
    """If this was a rematch and is spent, the earlier game can offer another."""
    if room.game.rematch_of and room.is_spent_as_a_rematch:
        # After the commit, so that two games are never locked in the wrong order.
        transaction.on_commit(lambda: _withdraw(room.game), robust=True)


def _withdraw(spent: Game) -> None:
    """Tells the earlier game's pages. If this fails, `load_rematch` still passes over the offer."""
    with suppress(Refusal), changing(spent.rematch_of) as earlier:
        if earlier.game.rematch_code == spent.code:
            earlier.mark_changed(rematch_code="", rematch_asked_by=None)
