import time
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.live import downtime
from games.models import Game
from games.ops import health
from games.signals import game_ended
from tests.support.accounts import sign_up
from tests.support.clocks import keep_time, timed_match
from tests.support.console import ServerWithConsole
from tests.support.players import Match, RemotePlayer
from tests.support.services import wait_until
from tests.support.together import together


@pytest.fixture
def match(clock, ada, ben):
    return timed_match(ada, ben)


def clocks(player, code):
    shown = player.view(code)["clock"]
    return shown["you"] / 1000, shown["opponent"] / 1000, shown["running"]


def test_it_starts_once_both_have_seen_the_game_begin(clock, ada, ben):
    match = Match(ada, ben, clock={"seconds": 30, "increment": 2})
    Game.objects.update(starter=1)
    ben.guess(match.code, "crane")
    keep_time(clock, 40)
    ada.get(f"/api/games/{match.code}?hidden")
    waiting = ben.view(match.code)
    assert clocks(ben, match.code) == (30, 30, None)
    assert ada.view(match.code)["version"] > waiting["version"]
    keep_time(clock, 4)
    assert clocks(ben, match.code) == (30, 26, "opponent")


def test_a_refused_command_is_an_arrival_too(clock, ada, ben):
    match = Match(ada, ben, clock={"seconds": 30})
    ada.refused(match.code, "guess", word="zzzzz", number=1)
    assert Game.objects.get().deadline_at == clock.now + timedelta(seconds=30)


def test_a_game_that_the_other_never_comes_to_can_be_called_off(clock, ada, ben):
    match = Match(ada, ben, clock={"seconds": 30})
    clock.run(minutes=5)
    assert ben.do(match.code, "cancel")["status"] == "cancelled"


def test_a_guess_adds_the_increment_once_and_a_refusal_adds_nothing(clock, match):
    first, code = match.first, match.code
    keep_time(clock, 10)
    first.refused(code, "guess", word="zzzzz", number=1)
    assert clocks(first, code) == (20, 30, "you")
    made = first.guess(code, "crane")
    keep_time(clock, 3)
    again = first.do(code, "guess", word="crane", number=1)
    assert again["version"] == made["version"]
    assert clocks(first, code) == (22, 27, "opponent")
    assert clocks(match.second, code) == (27, 22, "you")


def test_it_ends_on_time_with_nobody_looking(clock, match, listen):
    ended, started = [], clock.now
    listen(game_ended, lambda room, **kwargs: ended.append(room.game.code))
    keep_time(clock, 30)
    assert not ended
    keep_time(clock, 1)
    keep_time(clock, 1)
    game = Game.objects.get()
    assert (ended, game.deadline_at) == ([match.code], None)
    assert game.ended_at == started + timedelta(seconds=30)
    result = match.second.view(match.code)["result"]
    assert (result["winner"], result["reason"], result["forfeit"]) == ("you", "forfeit", "time")
    assert (result["score"], clocks(match.first, match.code)) == (None, (0, 30, None))
    assert (match.first.me()["karma"], match.second.me()["karma"]) == (0, 1)


def test_a_late_guess_is_refused_even_before_a_sweep(clock, match):
    clock.jump(seconds=31)
    late = match.first.refused(match.code, "guess", word=match.second_secret, number=1)
    assert (late, match.first.view(match.code)["result"]["forfeit"]) == ("game_over", "time")


def test_a_guess_that_arrived_in_time_counts_however_long_it_waited(clock, match):
    clock.jump(seconds=40)
    match.first.client.defaults["wordgame.arrived_at"] = time.monotonic() - 11
    shown = match.first.do(match.code, "guess", word="crane", number=1)["clock"]
    assert (shown["you"] >= 3000, shown["opponent"]) == (True, 30_000)


def test_a_game_is_held_open_for_a_waiting_command_but_not_for_ever(clock, match):
    keep_time(clock, 29)
    with downtime.handling(match.code):
        for seconds, status in ((2, "playing"), (28, "playing"), (1, "finished")):
            keep_time(clock, seconds)
            assert match.second.view(match.code)["status"] == status
            assert match.first.refused(match.code, "guess", word="crane", number=1) == "game_over"


def test_a_command_that_came_late_or_for_another_game_holds_nothing_open(clock, match):
    with downtime.handling("K7QM2XWD"):
        keep_time(clock, 29)
        clock.jump(seconds=2)
        with downtime.handling(match.code):
            downtime.beat()
            assert match.second.view(match.code)["status"] == "finished"


def test_the_grace_at_zero_is_not_given_twice(clock, ada, ben):
    match = timed_match(ada, ben, increment=0)
    keep_time(clock, 30.3)
    match.first.guess(match.code, "crane")
    match.second.guess(match.code, "crane")
    keep_time(clock, 0.3)
    assert Game.objects.get().end_reason == "time"


def test_it_replaces_the_claim(clock, ada, ben):
    match = timed_match(ada, ben, seconds=3600)
    clock.run(minutes=40)
    view = match.second.view(match.code)
    assert (view["claimable_at"], view["cancellable_at"]) == (None, None)
    assert match.second.refused(match.code, "claim") == "cannot_claim"


def test_the_score_owes_nothing_to_time_and_the_clocks_stop(clock, match):
    keep_time(clock, 29)
    assert match.finish()["result"]["score"] == 1
    keep_time(clock, 40)
    assert clocks(match.first, match.code) == (3, 30, None)


@pytest.mark.parametrize("beats_first", [True, False])
def test_downtime_is_given_back_once(clock, match, beats_first):
    keep_time(clock, 10)
    clock.jump(minutes=20)
    if beats_first:
        downtime.beat()
    assert clocks(match.first, match.code) == (20, 30, "you")
    keep_time(clock, 5)
    assert clocks(match.first, match.code) == (15, 30, "you")
    keep_time(clock, 16)
    assert Game.objects.get().end_reason == "time"


def test_an_outage_is_not_given_to_a_turn_that_began_after_it(clock, match):
    keep_time(clock, 10)
    clock.jump(minutes=20)
    match.first.guess(match.code, "crane")
    keep_time(clock, 4)
    assert clocks(match.first, match.code) == (22, 26, "opponent")


def test_time_that_ran_out_before_an_outage_is_still_a_loss(clock, match):
    for _ in range(16):
        downtime.beat()
        clock.jump(seconds=2)
    downtime.beat()
    clock.jump(minutes=20)
    assert match.first.view(match.code)["result"]["forfeit"] == "time"


def test_a_database_that_cannot_take_a_move_is_down(clock, match, monkeypatch):
    def full():
        raise OperationalError

    keep_time(clock, 10)
    with monkeypatch.context() as patch:
        patch.setattr(health, "_write_probe", full)
        for step in (health.check_database, downtime.beat, downtime.beat):
            clock.jump(seconds=1)
            with pytest.raises(OperationalError):
                step()
    keep_time(clock, 1)
    assert clocks(match.first, match.code) == (19, 30, "you")


def test_the_rooms_expiry_does_not_cut_a_clock_short(clock, ada, ben):
    match = Match(ada, ben, clock={"seconds": 30})
    clock.jump(hours=23, minutes=59, seconds=50)
    assert ada.view(match.code)["expires_at"] == "2027-03-03T11:59:50Z"
    clock.jump(days=2)
    assert ada.view(match.code)["result"]["forfeit"] == "time"


def test_a_room_whose_clock_never_started_expires(clock, ada, ben):
    match = Match(ada, ben, clock={"seconds": 30})
    clock.jump(hours=24)
    assert ada.view(match.code)["status"] == "expired"


def test_signing_up_leaves_the_clock_running(clock, match):
    keep_time(clock, 6)
    sign_up(match.first, "ada")
    assert clocks(match.first, match.code) == (24, 30, "you")


@pytest.mark.django_db(transaction=True)
def test_two_who_arrive_together_start_it(ada, ben):
    match = Match(ada, ben, clock={"seconds": 60})
    for _ in range(5):
        Game.objects.update(time_left=None, deadline_at=None)
        Game.objects.get().seats.update(arrived_at=None)
        together(lambda: ada.view(match.code), lambda: ben.view(match.code))
        assert Game.objects.get().deadline_at


def test_a_real_server_gives_back_a_restart_and_then_ends_the_game_unasked(tmp_path):
    with ServerWithConsole(tmp_path) as server:
        first, second = (
            timed_match(RemotePlayer(server.url), RemotePlayer(server.url), seconds=600)
            for _ in range(2)
        )
        server.kill()
        server.set_clock(timezone.now() + timedelta(hours=1))
        run_out = "update(deadline_at=Heartbeat.objects.last().beat_at)"
        server.shell(f"{game_of(first)}.{run_out}")
        server.shell("Presence.objects.all().delete()")  # Or they would have time to return.
        server.start()
        ending = f"print({game_of(first)}.get().end_reason)"
        wait_until(lambda: server.shell(ending) == "time", "an ending that nobody asked for")

        assert second.first.view(second.code)["status"] == "playing"
        with second.second.socket(second.code) as socket:
            server.shell(f"{game_of(second)}.{run_out}")
            while not (view := socket.until("state")["view"])["result"]:
                pass
    assert (view["result"]["winner"], view["result"]["forfeit"]) == ("you", "time")
    assert "Traceback" not in server.log


def game_of(match):
    return f"Game.objects.filter(code='{match.code}')"
