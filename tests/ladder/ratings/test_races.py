import time
from functools import partial
from itertools import pairwise

import pytest
from django.db import transaction

from accounts.lifecycle import delete_player, lock_player
from games.lifecycle import forfeit_online_games
from games.models import Guess
from games.rules import Reason
from games.signals import game_ended
from ladder.models import Rating, RatingEntry
from tests.support.players import Match
from tests.support.ratings import account, give_rating, under_way
from tests.support.together import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def slow_endings(listen):
    """Each ending keeps its locks for long enough that the others run into them."""
    listen(game_ended, lambda **kwargs: time.sleep(0.15))


def assert_each_game_built_on_the_last(person, games):
    entries = person.player.rating_entries.order_by("pk")
    assert [entry.uncounted for entry in entries] == [""] * games
    assert all(earlier.after == later.before for earlier, later in pairwise(entries))
    assert Rating.objects.get(player=person.player).rating == entries.last().after


@pytest.mark.parametrize("first_ever", [True, False])
def test_games_that_end_at_once_each_count_once(ada, ben, cy, slow_endings, first_ever):
    for person in () if first_ever else (cy, ada, ben):
        give_rating(person.player, 1500)
    ring = [(one, under_way(one, other)) for one, other in pairwise([ada, ben, cy, ada])]
    # The first is sent twice.
    together(*(partial(one.second_tab().do, game.code, "leave") for one, game in [*ring, ring[0]]))
    for person in (ada, ben, cy):
        assert_each_game_built_on_the_last(person, games=2)


@transaction.atomic
def suspend(player):
    lock_player(player.pk)
    forfeit_online_games(player, Reason.SUSPENDED)


@pytest.mark.parametrize("remove", [delete_player, suspend])
def test_forfeiting_several_games_does_not_deadlock(ada, ben, cy, slow_endings, remove):
    # Game by game, Ada would hold Ben's rating and want Cy's, and Dee the other way round.
    dee = account("dee")
    games = [under_way(*pair) for pair in [(ada, ben), (ada, cy), (dee, cy), (dee, ben)]]
    tab = cy.second_tab()

    def leave_adas_second_game():
        time.sleep(0.08)
        assert tab.attempt(games[1].code, "leave").status_code < 500

    together(partial(remove, ada.player), partial(remove, dee.player), leave_adas_second_game)
    for person in (ben, cy):
        assert_each_game_built_on_the_last(person, games=2)


def test_a_game_that_took_its_place_unseen_does_not_make_a_fourth(ada, ben):
    """Its guess had the lowest id, but was committed after the other games had counted."""
    unseen = Match(ada, ben, rated=True)
    for _ in range(3):
        ada.do(under_way(ada, ben).code, "leave")
    for person in (unseen.first, unseen.second):
        person.guess(unseen.code, "banjo")
    for number, guess in enumerate(Guess.objects.filter(seat__game__code=unseen.code), start=1):
        Guess.objects.filter(pk=guess.pk).update(id=-number)
    ada.do(unseen.code, "leave")
    assert RatingEntry.objects.filter(player=ada.player, uncounted="").count() == 3
