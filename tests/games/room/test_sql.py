"""The plain SQL must agree with the ORM, on either database."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.forms import model_to_dict
from django.utils import timezone

from games.models import Game
from games.room import sql
from tests.support.accounts import sign_up


@pytest.mark.parametrize("many", [False, True])
def test_what_is_written_is_read_as_the_orm_reads_it(match, many):
    sign_up(match.host, "hostess")
    match.first.guess(match.code, "crane")
    changes = {
        "hints": [{"text": "100% sure"}],
        "time_left": None,
        "downtime": timedelta(days=1, microseconds=5),
        "deadline_at": timezone.now(),
        "hard": True,
    }
    with transaction.atomic():
        sql.update(sql.read([match.code])[match.code].game, changes)

    game = Game.objects.get(code=match.code, time_left__isnull=True)
    seats = game.seats.order_by("index")
    rows = sql.read_many([game])[0] if many else sql.read([match.code])[match.code]
    assert model_to_dict(game, changes) == changes
    assert model_to_dict(rows.game) == model_to_dict(game)
    assert list(map(model_to_dict, rows.seats)) == list(map(model_to_dict, seats))
    assert rows.names == [seat.name for seat in seats]
    assert rows.moves == [list(seat.guesses.values_list("word", "clue")) for seat in seats]
