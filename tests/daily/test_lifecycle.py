from collections import Counter
from functools import partial

import pytest
from django.db.models import Sum

from daily.models import Tally
from games.models import Game, Seat
from tests.support.accounts import sign_in, sign_up
from tests.support.dailies import MISSES, begin, lose, standing, win
from tests.support.players import LocalPlayer, error_of
from tests.support.together import together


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
    assert "You are the first to finish" in ben.get("/daily").text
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
    assert begin(ada, date=began["daily"]["date"])["result"]["score"] == 1


def test_days_that_joined_up_in_the_past_still_earn_their_badge(clock, ada, ben):
    sign_up(ada, "Ada")
    play_days(clock, ada, ben, ada)
    clock.jump(days=3)
    sign_in(ben, "Ada")
    assert standing(ada) == (0, [3], 3)


def attempt(clock, player, rules, how):
    """Play 1 March so. An archive attempt is made when that date has closed everywhere."""
    clock.set("2027-03-02 13:30" if "archive" in how else "2027-03-01 12:00")
    view = begin(player, rules=rules, date="2027-03-01")
    if "won" in how:
        win(player, view, misses=1)
    elif "lost" in how:
        lose(player, view)
    elif "gave up" in how:
        player.do(view["code"], "leave")
    else:
        for word in MISSES[: int(how[0])]:
            player.guess(view["code"], word)
    return view["code"]


def tallied():
    tallies = Tally.objects.filter(players__gt=0)
    return dict(tallies.values_list("score").annotate(Sum("players")))


@pytest.mark.parametrize("rules", ["counts", "colours"])
@pytest.mark.parametrize(
    ("accounts", "guests", "stays", "tally"),
    [
        ("1 guess", "won", "guest", {2: 1}),
        ("won in the archive", "won", "guest", {2: 1}),
        ("won in the archive", "lost", "guest", {0: 1}),
        ("won", "won in the archive", "account", {2: 1}),
        ("won", "lost", "account", {2: 1}),
        ("lost", "won", "account", {0: 1}),
        ("1 guess", "gave up in the archive", "guest", {}),
        ("1 guess", "3 guesses", "guest", {}),
        ("1 guess", "1 guess", "account", {}),
    ],
)
def test_the_attempt_that_stays(clock, ada, ben, rules, accounts, guests, stays, tally):
    sign_up(ada, "Ada")
    codes = {
        "account": attempt(clock, ada, rules, accounts),
        "guest": attempt(clock, ben, rules, guests),
    }
    before = (ada if stays == "account" else ben).view(codes[stays])
    sign_in(ben, "Ada")
    after = begin(ada, rules=rules, date="2027-03-01")
    assert (after["you"], after["result"]) == (before["you"] | {"name": "Ada"}, before["result"])
    assert ([game.code for game in Game.objects.all()], tallied()) == ([codes[stays]], tally)


@pytest.mark.parametrize("rules", ["counts", "colours"])
@pytest.mark.parametrize("signed_in", [True, False])
def test_a_win_never_replaces_an_attempt_that_had_shown_the_word(clock, ada, ben, rules, signed_in):
    sign_up(ada, "Ada")
    peeker, winner = (ada, ben) if signed_in else (ben, ada)
    code = peeker.do(begin(peeker, rules=rules)["code"], "leave")["code"]
    clock.jump(minutes=5)
    win(winner, begin(winner, rules=rules))
    sign_in(ben, "Ada")
    view = begin(ada, rules=rules)
    assert (view["code"], view["daily"]["completed"], view["daily"]["streak"]) == (code, False, 0)
    assert tallied() == ({Tally.LOST: 1} if rules == "colours" else {})


def test_signing_in_on_a_shared_computer_breaks_no_streak_in_its_past(clock, ada, ben):
    sign_up(ada, "Ada")
    ben.do(begin(ben)["code"], "leave")
    for _ in range(2):
        clock.jump(minutes=5)
        win(ada)
        clock.jump(days=1)
    sign_in(ben, "Ada")
    assert ada.me()["streak"] == 2


@pytest.mark.parametrize("signed_in", [True, False])
@pytest.mark.parametrize(
    ("rules", "finished", "counts"),
    [
        ("counts", "00:20", True),
        ("counts", "01:01", False),
        ("colours", "12:20", True),
        ("colours", "13:01", False),
    ],
)
def test_a_day_begun_in_time_counts_if_the_other_board_ended_in_time(
    clock, ada, ben, signed_in, rules, finished, counts
):
    sign_up(ada, "Ada")
    beginner, finisher = (ada, ben) if signed_in else (ben, ada)
    begin(beginner, rules=rules)
    clock.set(f"2027-03-02 {finished}")
    view = win(finisher, begin(finisher, rules=rules, date="2027-03-01"), misses=1)
    assert view["daily"]["counts_until"] is None
    clock.set("2027-03-02 14:00")
    sign_in(ben, "Ada")
    daily = ada.view(view["code"])["daily"]
    assert (daily["completed"], "(archive)" not in daily["share"]) == (counts, counts)
    assert tallied() == ({2: 1} if counts else {})


def test_a_day_finished_signed_out_brings_its_badge(clock, ada, ben):
    sign_up(ada, "Ada")
    play_days(clock, ada, ada)
    clock.jump(days=1)
    day = begin(ada)["daily"]["date"]
    clock.jump(hours=12, minutes=20)
    win(ben, begin(ben, date=day))
    sign_in(ben, "Ada")
    assert standing(ada) == (3, [3], 3)


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_giving_up_later_does_not_undo_a_win(clock, ada, ben, rules):
    sign_up(ada, "Ada")
    won = win(ben, begin(ben, rules=rules))
    clock.jump(minutes=5)
    ada.do(begin(ada, rules=rules)["code"], "leave")
    sign_in(ben, "Ada")
    assert (begin(ada, rules=rules)["code"], tallied()) == (won["code"], {1: 1})


def test_a_day_begun_in_time_on_either_board_can_still_count(clock, ada, ben):
    sign_up(ada, "Ada")
    begin(ada)
    clock.set("2027-03-02 00:10")
    view = begin(ben, date="2027-03-01")
    ben.guess(view["code"], MISSES[0])
    sign_in(ben, "Ada")
    assert (win(ada, view)["daily"]["completed"], tallied()) == (True, {2: 1})


def test_a_badge_that_both_earned_is_paid_and_announced_once(clock, ada, ben):
    sign_up(ada, "Ada")
    for _ in range(3):
        clock.jump(days=1)
        win(ada), win(ben)
    assert "New badge" in ben.get("/daily").text
    sign_in(ben, "Ada")
    assert (standing(ada), "New badge" in ada.get("/daily").text) == ((3, [3], 3), False)


def test_the_losing_code_leads_its_own_player_to_the_surviving_board(clock, ada, ben, eve):
    sign_up(ada, "Ada")
    old = attempt(clock, ada, "counts", "1 guess")
    kept = attempt(clock, ben, "counts", "2 guesses")
    sign_in(ben, "Ada")
    assert ada.get(f"/g/{old}").url == ada.get(f"/join?code={old}").url == f"/g/{kept}"
    # A move that was meant for one board is not made on the other.
    assert ada.refused(old, "guess", word=MISSES[5], number=3) == "out_of_step"
    assert ada.refused(old, "leave") == "out_of_step"
    assert ada.view(old) == ben.view(kept)
    assert len(ada.view(old)["you"]["guesses"]) == 2

    begin(eve)
    for stranger in (eve, LocalPlayer()):
        assert error_of(stranger.get(f"/api/games/{old}")) == "not_found"
        assert stranger.get(f"/g/{old}").status_code == 404

    last = win(eve)["code"]
    sign_in(eve, "Ada")
    assert ada.view(old)["code"] == ada.view(kept)["code"] == last


@pytest.mark.django_db(transaction=True)
def test_signing_in_while_the_account_wins_leaves_one_result(clock, ada):
    sign_up(ada, "Ada")
    for day in range(1, 6):
        clock.jump(days=1)
        view, guest = begin(ada), LocalPlayer()
        word = win(guest, misses=1)["result"]["opponent_secret"]
        guessed, signed_in = together(
            partial(ada.attempt, view["code"], "guess", word=word, number=1),
            partial(sign_in, guest, "Ada"),
        )
        assert (guessed.status_code in {200, 404, 409}, signed_in.status_code) == (True, 302)
        scores = Counter(Seat.objects.filter(index=0).values_list("score", flat=True))
        assert (Game.objects.count(), standing(ada)[0]) == (day, day)
        assert tallied() == scores
