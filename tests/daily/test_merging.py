import pytest

from games.models import Game
from tests.daily.playing import MISSES, begin, lose, standing, win
from tests.support.accounts import sign_in, sign_up


def play_days(clock, *players):
    for player in players:
        clock.jump(days=1)
        win(player)


def test_a_guest_keeps_streak_badge_and_unfinished_day_by_signing_up(clock, ada, ben):
    play_days(clock, ada, ada, ada)
    clock.jump(days=1)
    code = begin(ada)["code"]
    sign_up(ada, "Ada")
    sign_in(ben, "Ada")
    assert (standing(ben), begin(ben)["code"]) == ((3, [3], 3), code)


def test_days_that_join_up_pay_what_is_then_due_once(clock, ada, ben):
    sign_up(ada, "Ada")
    play_days(clock, ada, ada, ada, ben, ben, ben, ada)
    sign_in(ben, "Ada")
    assert standing(ada) == (7, [3, 7], 10)


def test_where_both_played_the_accounts_attempt_stays(clock, ada, ben):
    sign_up(ada, "Ada")
    kept = lose(ada)["code"]
    view = win(ben)
    back = f"/daily/{view['daily']['date']}/board"
    assert f"?next={back}" in ben.get(f"/g/{view['code']}").text
    sign_in(ben, "Ada")
    assert ben.get(back).url == f"/g/{kept}?archive"
    assert "place 1 of 1" in ben.get("/daily").text
    assert (begin(ben)["code"], Game.objects.get().code) == (kept, kept)


def test_deleting_a_player_deletes_their_days(ada):
    win(ada)
    assert ada.get("/profile/export").json()["dailies"][0]["completed"]
    ada.submit("/profile/delete", {"name": ada.me()["name"]})
    assert not Game.objects.exists()


@pytest.mark.parametrize("guessed", [False, True])
def test_a_day_that_the_account_only_began_does_not_cost_the_streak(clock, ada, ben, guessed):
    sign_up(ada, "Ada")
    play_days(clock, ben, ben)
    began = begin(ada)
    if guessed:
        ada.guess(began["code"], MISSES[0])
    play_days(clock, ben)
    sign_in(ben, "Ada")
    assert standing(ada) == (3, [3], 3)
    assert (begin(ada, date=began["daily"]["date"])["code"] == began["code"]) is guessed


def test_days_that_joined_up_in_the_past_still_earn_their_badge(clock, ada, ben):
    sign_up(ada, "Ada")
    play_days(clock, ada, ben, ada)
    clock.jump(days=3)
    sign_in(ben, "Ada")
    assert standing(ada) == (0, [3], 3)
