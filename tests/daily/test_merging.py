from games.models import Game
from tests.daily.playing import begin, lose, standing, win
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
    win(ben)
    sign_in(ben, "Ada")
    assert (begin(ben)["code"], Game.objects.get().code) == (kept, kept)


def test_deleting_a_player_deletes_their_days(ada):
    win(ada)
    assert ada.get("/profile/export").json()["dailies"][0]["completed"]
    ada.submit("/profile/delete", {"name": ada.me()["name"]})
    assert not Game.objects.exists()
