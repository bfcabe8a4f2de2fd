import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lifecycle import expire_rooms
from games.room.state import Room
from games.room.view import view_for
from games.signals import game_ended
from ladder.models import Exclusion, Rating, RatingEntry
from ladder.ratings import for_invitation
from tests.support.players import Match
from tests.support.ratings import FIRST_LOSS, FIRST_WIN, beat, give_rating, rating_of, under_way

NEWCOMER = {"rating": 1500, "provisional": True, "change": None}


def test_a_win_changes_both_ratings_and_the_result_says_by_how_much(ada, ben):
    match = under_way(ada, ben)
    winner, loser = match.first, match.second
    assert match.finish()["rating"] == {"you": NEWCOMER, "opponent": NEWCOMER, "uncounted": None}
    assert loser.guess(match.code, "crane")["rating"] == {
        "you": {"rating": FIRST_LOSS, "provisional": True, "change": -162},
        "opponent": {"rating": FIRST_WIN, "provisional": True, "change": 162},
        "uncounted": None,
    }
    assert winner.me()["ratings"] == {
        "counts": {"rating": FIRST_WIN, "deviation": 290, "games": 1, "provisional": True}
    }


def test_a_draw_is_half_a_win(ada, ben):
    give_rating(ada.player, 1700)
    give_rating(ben.player, 1500)
    match = under_way(ada, ben)
    match.finish()
    assert match.second.guess(match.code, match.first_secret)["result"]["reason"] == "draw"
    assert ada.view(match.code)["rating"]["you"] == {
        "rating": 1693,
        "provisional": False,
        "change": -7,
    }
    assert rating_of(ben) == (1507, 21)


def test_each_rule_set_has_its_own_rating_and_an_old_result_keeps_its_figures(ada, ben):
    first = beat(ada, ben)
    beat(ben, ada, rules="colours")
    assert (rating_of(ada), rating_of(ada, "colours")) == ((FIRST_WIN, 1), (FIRST_LOSS, 1))
    beat(ada, ben)
    assert ada.view(first)["rating"]["you"]["rating"] == FIRST_WIN < rating_of(ada)[0]


def test_an_ending_that_is_repeated_changes_nothing(ada, ben):
    code = beat(ada, ben)
    ben.do(code, "leave")
    game_ended.send(Room, room=Room.load(code))
    assert (rating_of(ada), RatingEntry.objects.count()) == ((FIRST_WIN, 1), 2)


def test_an_unrated_game_changes_nothing(ada, ben):
    match = Match(ada, ben)
    match.first.guess(match.code, "banjo")
    assert "rating" not in match.second.guess(match.code, match.first_secret)
    assert (Rating.objects.count(), RatingEntry.objects.count()) == (0, 0)


@pytest.mark.parametrize("rated", [False, True])
def test_a_rated_view_takes_one_query_and_an_unrated_one_none(ada, ben, rated):
    room = Room.load(Match(ada, ben, rated=rated).code)
    with CaptureQueriesContext(connection) as queries:
        view_for(room, 0)
    assert len(queries) == rated


def test_a_game_that_ends_before_each_has_guessed_does_not_count(ada, ben):
    match = Match(ada, ben, rated=True)
    match.first.guess(match.code, "banjo")
    rating = match.second.do(match.code, "leave")["rating"]
    assert (rating["you"], rating["opponent"]) == (NEWCOMER, NEWCOMER)
    assert "before you had both guessed" in rating["uncounted"]
    assert rating_of(ada) is rating_of(ben) is None


def test_a_cancelled_or_expired_game_does_not_count(clock, ada, ben):
    cancelled = ada.do(ada.create(rated=True)["code"], "cancel")
    assert cancelled["rating"]["opponent"] is None
    code = under_way(ada, ben).code
    clock.jump(hours=25)
    assert expire_rooms() == 1
    for view in (cancelled, ada.view(code)):
        assert "no result" in view["rating"]["uncounted"]
    assert rating_of(ada) is None


def test_absence_widens_the_deviation_wherever_it_is_read(clock, ada, ben):
    give_rating(ada.player, 1500, deviation=62, days_ago=100)
    give_rating(ben.player, 1500, deviation=62)
    assert [one.me()["ratings"]["counts"]["deviation"] for one in (ada, ben)] == [121, 62]
    match = under_way(ada, ben)
    shown = ada.view(match.code)["rating"]
    assert (shown["you"]["provisional"], shown["opponent"]["provisional"]) == (True, False)
    shown = ben.do(match.code, "leave")["rating"]
    assert (shown["opponent"]["change"], shown["you"]["change"]) == (37, -10)


def test_only_a_pairs_first_three_games_of_a_day_count(clock, ada, ben, cy):
    too_short, unrated = Match(ada, ben, rated=True), Match(ada, ben)
    too_short.first.guess(too_short.code, "banjo")
    ada.do(too_short.code, "leave")
    for player in (unrated.first, unrated.second):
        player.guess(unrated.code, "banjo")
    for rules in ("counts", "colours", "counts"):
        beat(ada, ben, rules=rules)
    before = rating_of(ada)
    assert before[1] == 2

    invitation = Room.load(ben.create(rated=True)["code"]).game
    assert "Only 3 games a day" in for_invitation(invitation, ada.player)["uncounted"]
    assert for_invitation(invitation, cy.player)["uncounted"] is None
    assert "Only 3 games a day" in ada.view(beat(ada, ben))["rating"]["uncounted"]
    assert rating_of(ada) == before

    beat(ada, cy)
    clock.set("2027-03-02T00:00")
    beat(ada, ben)
    assert rating_of(ada)[1] == 4


def test_neither_midnight_nor_the_order_of_endings_changes_which_games_count(clock, ada, ben):
    clock.set("2027-03-01T23:58")
    made_first = Match(ada, ben, rated=True)
    codes = [under_way(ada, ben).code for _ in range(3)] + [made_first.code]
    clock.set("2027-03-02T00:02")
    for player in (made_first.first, made_first.second):
        player.guess(made_first.code, "banjo")
    promised = [ada.view(code)["rating"]["uncounted"] is None for code in codes]
    counted = [bool(ada.do(code, "leave")["rating"]["you"]["change"]) for code in codes[::-1]]
    assert promised == counted[::-1] == [True, True, True, False]


def test_the_next_days_games_take_no_place_of_a_slow_one(clock, ada, ben):
    slow = Match(ada, ben, rated=True, days=3)
    clock.set("2027-03-02T00:00")
    for _ in range(3):
        beat(ada, ben)
    for player in (slow.first, slow.second):
        player.guess(slow.code, "banjo")
    assert ben.do(slow.code, "leave")["rating"]["uncounted"] is None


def test_opting_out_of_the_leaderboard_leaves_games_counting(ada, ben):
    Exclusion.objects.create(player=ada.player, cause=Exclusion.Cause.OPTED_OUT)
    beat(ada, ben)
    assert rating_of(ada) == (FIRST_WIN, 1)


def test_an_invitation_shows_a_guest_the_hosts_rating(ada):
    give_rating(ada.player, 1712)
    shown = for_invitation(Room.load(ada.create(rated=True)["code"]).game, None)
    assert (shown["you"], shown["opponent"]["rating"]) == (None, 1712)
