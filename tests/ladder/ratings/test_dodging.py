"""No way out of a game under way spares its loser, or costs its winner."""

from datetime import timedelta

import pytest

from accounts.lifecycle import delete_player, merge
from accounts.models import Player
from chat.preferences import block
from games.lifecycle import forfeit_online_games
from games.models import Game
from games.room.overdue import bring_up_to_date, overdue_games
from games.rules import Reason
from ladder.models import Rating, RatingEntry
from tests.support.pages import text_of
from tests.support.players import error_of
from tests.support.ratings import FIRST_LOSS, FIRST_WIN, beat, rating_of, under_way, unrank


def test_running_out_of_time_is_a_loss_with_nobody_looking(clock, ada, ben):
    match = under_way(ada, ben, clock="brisk")
    Game.objects.update(deadline_at=clock.now - timedelta(seconds=5))
    bring_up_to_date(overdue_games())
    assert (rating_of(match.first), rating_of(match.second)) == ((FIRST_LOSS, 1), (FIRST_WIN, 1))


def test_a_suspension_loses_every_game_under_way(ada, ben, cy):
    under_way(ada, ben)
    under_way(ada, cy, rules="colours")
    forfeit_online_games(ada.player, Reason.SUSPENDED)
    assert rating_of(ada) == rating_of(ada, "colours") == (FIRST_LOSS, 1)
    assert rating_of(ben) == rating_of(cy, "colours") == (FIRST_WIN, 1)


def test_a_deleted_account_loses_and_the_winner_keeps_their_history(ada, ben):
    earlier, code = beat(ben, ada), under_way(ada, ben).code
    delete_player(ada.player)
    shown = ben.view(code)["rating"]
    assert (shown["you"]["change"], shown["opponent"]) == (58, None)
    assert ben.view(earlier)["rating"]["you"]["change"] == 162
    assert f"1500, {FIRST_WIN}, 1720" in ben.get("/profile").text
    assert (Rating.objects.count(), RatingEntry.objects.count()) == (1, 2)


@pytest.mark.parametrize("as_a_guest", [False, True])
def test_a_block_does_not_call_the_game_off(ada, ben, as_a_guest):
    guest = Player.objects.create()
    block(guest, ben.player)
    code = under_way(ada, ben).code
    if as_a_guest:
        merge(guest.pk, ada.player)
    else:
        block(ada.player, ben.player)
    ada.do(code, "leave")
    assert rating_of(ben) == (FIRST_WIN, 1)


def test_off_the_ladder_a_player_has_no_rated_games_until_they_are_put_back(ada, ben):
    played = beat(ada, ben)
    hers, his = (host.create(rated=True)["code"] for host in (ada, ben))
    unrank(ada)
    unrank(ada)

    for own in (
        ada.post("/api/games", {"mode": "online", "rated": True}),
        ada.attempt(his, "lock", word="plumb"),
        ada.attempt(played, "rematch"),
    ):
        assert (error_of(own), "off the ladder" in own.text) == ("forbidden", True)
    for other in (ben.attempt(hers, "lock", word="plumb"), ben.attempt(played, "rematch")):
        assert (error_of(other), "ladder" in other.text) == ("not_available", False)
    ben.lock(ada.create()["code"], "plumb")
    assert "off the ladder" in text_of(ada.get("/profile"))
    assert "off the ladder" not in text_of(ben.get("/u/ada"))

    unrank(ada, False)
    assert rating_of(ada) == (FIRST_WIN, 1)
    beat(ada, ben)
    assert rating_of(ada)[1] == 2


@pytest.mark.parametrize("honest_wins", [True, False])
def test_a_game_under_way_can_only_help_the_opponent_of_someone_unranked(ada, ben, honest_wins):
    code = under_way(ada, ben).code
    unrank(ada)
    (ada if honest_wins else ben).do(code, "leave")
    assert (rating_of(ada), rating_of(ben)) == (None, (FIRST_WIN, 1) if honest_wins else None)
    assert "off the ladder" in ada.view(code)["rating"]["uncounted"]
    assert "ladder" not in ben.get(f"/api/games/{code}").text
