"""The admin's first page, against histories that are played through the API."""

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from games.lifecycle import tidy
from games.models import Game, Guess
from hosting import totals
from hosting.models import DaysPlayed, Merge
from hosting.overview import overview
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.moderators import moderator  # noqa: F401
from tests.support.pages import text_of
from tests.support.players import MISSES, Match

pytestmark = pytest.mark.usefixtures("db", "clock")


def play(player, mode="solo", word="banjo", **options):
    code = player.create(mode, **options)["code"]
    if mode == "computer":
        player.lock(code, "plumb")
    player.guess(code, word)
    return code


def days(count):
    """(players, new players, games), the latest first."""
    return [row[1:] for row in overview().days[:count]]


def test_the_first_game_shows_at_once(admin_client, ada):
    assert "Nobody has played yet" in text_of(admin_client.get("/admin/"))
    play(ada, "computer")
    page = text_of(admin_client.get("/admin/"))
    assert "In all, 1 player has played 1 game." in page
    assert "Tidying It has not run yet." in page


@pytest.mark.parametrize("batch", [2, totals.BATCH])
def test_a_known_history_across_midnight(ada, ben, eve, clock, monkeypatch, batch):
    monkeypatch.setattr(totals, "BATCH", batch)
    clock.set("2027-03-01 23:59:59")
    untaken = eve.create()["code"]
    eve.lock(untaken, "plumb"), ben.get(f"/g/{untaken}")
    play(ada, "computer"), play(ada, language="es", word="perro")
    match = Match(ada, ben)
    match.first.guess(match.code, "crane"), match.second.guess(match.code, "crane")
    late = play(ben)
    clock.jump(seconds=1)
    ben.guess(late, "crane"), play(eve)
    totals.count_everything()

    seen = overview()
    assert days(3) == [(2, 1, 1), (2, 2, 4), (0, 0, 0)]
    assert [row[1:] for row in seen.periods] == [(2, 1, 1), (3, 3, 5), (3, 3, 5)]
    assert (seen.came_back, seen.newcomers) == (1, 2)
    assert set(seen.shares["Modes"]) == {("Solo", 3, 60), ("Computer", 1, 20), ("Online", 1, 20)}
    assert seen.shares["Languages"] == [("English", 4, 80), ("Spanish", 1, 20)]


def test_pass_and_play_is_one_player_whichever_side_begins(ada):
    code = play(ada)
    Game.objects.filter(code=code).update(mode="local")
    Guess.objects.update(seat=Game.objects.get().seats.get(index=1))
    assert days(1) == [(1, 1, 1)]


@pytest.mark.parametrize("is_counted_first", [False, True])
def test_a_guest_who_signs_in_counts_once(ada, ben, clock, is_counted_first):
    sign_up(ada, "Ada"), play(ada)
    clock.jump(days=1)
    play(ada), play(ben)
    if is_counted_first:
        assert days(2) == [(2, 1, 2), (1, 1, 1)]
    sign_in(ben, "Ada")
    assert days(2) == [(1, 0, 2), (1, 1, 1)]
    assert overview().periods[-1][1:] == (1, 1, 3)
    assert ben.get("/profile/export").json()["days_played"] == ["2027-03-01", "2027-03-02"]
    assert (DaysPlayed.objects.count(), Merge.objects.count()) == (1, 0)


def test_deleting_an_account_forgets_the_days_of_a_guest_who_has_just_signed_in(ada, ben):
    sign_up(ada, "Ada"), play(ben), overview()
    sign_in(ben, "Ada"), delete_profile(ben)
    assert days(1) == [(1, 1, 1)]
    assert (DaysPlayed.objects.count(), Merge.objects.count()) == (0, 0)


def test_a_regular_of_many_weeks_is_one_returning_player(ada, clock):
    play(ada)
    seat = Guess.objects.get().seat
    for day in range(2, 41):
        clock.jump(days=1)
        seat.guesses.create(number=day, word=str(day), clue=0, made_at=clock.now)
        if day % 9 == 0:
            totals.count_everything()
    clock.jump(days=1)
    seen = overview()
    assert days(30) == [(0, 0, 0)] + [(1, 0, 0)] * 29
    assert (seen.periods[-1][1:], seen.ever[1:]) == ((1, 0, 0), (1, 1, 1))
    assert len(DaysPlayed.objects.get().days) == 33


def test_the_totals_outlast_their_players_and_nothing_else_does(ada, ben, clock, settings):
    settings.GUEST_IDLE_DAYS = 2
    play(ben), overview(), delete_profile(ben), play(ada)
    assert not DaysPlayed.objects.exists()
    clock.jump(days=3)
    tidy()
    assert [model.objects.count() for model in (Player, Game, DaysPlayed)] == [0, 0, 0]
    assert days(4)[-1] == (2, 2, 2)


def test_a_guess_that_is_committed_after_a_later_one_is_counted(ada, ben):
    play(ada), play(ben)
    slow = Guess.objects.earliest("pk")
    Guess.objects.filter(pk=slow.pk).delete()
    assert days(1) == [(1, 1, 1)]
    slow.save()
    assert days(1) == days(1) == [(2, 2, 2)]


def test_two_counts_at_once_count_once(ada, monkeypatch):
    play(ada)
    read = totals._games_and_days

    def overtaken(batch):
        monkeypatch.setattr(totals, "_games_and_days", read)
        totals.count_a_batch()
        return read(batch)

    monkeypatch.setattr(totals, "_games_and_days", overtaken)
    assert days(1) == [(1, 1, 1)]


def test_the_page_leaves_a_long_history_to_the_background(admin_client, ada, ben, monkeypatch):
    def load():
        with CaptureQueriesContext(connection) as queries:
            return text_of(admin_client.get("/admin/")), len(queries)

    play(ada), load()
    _, few = load()
    monkeypatch.setattr(totals, "BATCH", 3)
    for word in MISSES[:4]:
        play(ben, word=word)
    page, behind = load()
    assert "still being counted" in page
    totals.count_in_the_background()
    page, many = load()
    assert "2 players have played 5 games" in page
    assert "still being counted" not in page
    assert behind <= many == few <= 20


def test_a_moderator_sees_their_reports_and_no_figures(moderator, ada, ben):  # noqa: F811
    for reported in (ben, moderator):
        ada.do(Match(ada, reported).code, "report", reason="rude")
    page = text_of(moderator.get("/admin/"))
    assert "1 open report " in page
    assert "Is it working" not in page
    assert "Players and games" not in page


def test_flagged_words_wait_for_the_admin(admin_client, ada, clock):
    ada.post(f"/api/games/{play(ada)}/feedback", {"word": "blorf", "kind": "refused"})
    clock.jump(days=2)
    assert "1 flagged word " in text_of(admin_client.get("/admin/"))


def test_the_figures_have_a_permission_of_their_own(ada):
    sign_up(ada, "Ada")
    User.objects.update(is_staff=True)
    User.objects.get().user_permissions.add(Permission.objects.get(codename="view_overview"))
    page = text_of(ada.get("/admin/"))
    assert "Players and games" in page
    assert "open report" not in page


def test_the_lists_are_named_for_an_operator(admin_client):
    sections = admin_client.get("/admin/").context["app_list"]
    names = {app["name"]: [entry["name"] for entry in app["models"]] for app in sections}
    assert {"Accounts", "Players", "Staff groups"} <= set(names["Players and accounts"])
    assert "Social" not in str(names)
