from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import prepared
from games.models import Game, Seat


def fields(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_rows_are_those_that_the_orm_gives(match, ada, django_assert_num_queries):
    match.first.guess(match.code, "crane")
    timed, empty = ada.create(time_control={"seconds": 180, "increment": 5}), ada.create()

    def seats(code):
        related = Seat.objects.select_related("game", "player").annotate(made=Count("guesses"))
        return related.filter(game__code=code).order_by("index")

    quick = prepared(seats)
    for code in (match.code, timed["code"], empty["code"]):
        with django_assert_num_queries(2):
            pairs = list(zip(quick(code), seats(code), strict=True))
            for ours, theirs in pairs:
                assert (fields(ours), fields(ours.game)) == (fields(theirs), fields(theirs.game))
                assert ours.player == theirs.player
    assert [ours.player is None for ours, _ in pairs] == [False, True]
    assert quick("' OR 1=1 --%s") == []


def test_a_row_can_be_saved_and_read_further(match):
    game = prepared(lambda code: Game.objects.filter(code=code).only("version")).first(match.code)
    game.version = 70
    game.save()
    assert (game.code, Game.objects.get().version) == (match.code, 70)


def test_each_call_has_its_own_arguments_and_the_query_is_built_once(match):
    built, now = [], timezone.now()

    @prepared
    def codes(since):
        built.append(since)
        return Game.objects.filter(created_at__gt=since).values_list("code", flat=True)

    assert (codes(now - timedelta(hours=1)), codes(now), len(built)) == ([match.code], [], 1)


def test_a_time_that_would_be_kept_for_good_is_refused(db):
    with pytest.raises(TypeError, match="Pass it in"):
        prepared(lambda: Player.objects.filter(last_seen_on__lt=timezone.now().date()))()
