"""One player's use of the processor is bounded, and so is what their games leave in memory."""

import gc
import tracemalloc
from types import SimpleNamespace

import pytest

from games.ops import throttle
from games.refusals import Refusal
from games.stats import skill
from tests.support.games import add_misses
from tests.support.players import LocalPlayer, Match, error_of


def use_up(payer):
    with throttle.charged_to(payer):
        throttle.charge(1000)


def guest(player):
    return throttle.payer(player_id=player.client.session["guest"])


def finish_after(match, length):
    add_misses(match, length)
    match.host.do(match.code, "leave")


def test_time_is_earned_back_at_the_rate_set_and_the_wait_is_true(settings, monkeypatch):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"processor_seconds": "6/minute"}
    time = SimpleNamespace(monotonic=lambda: 0, thread_time=lambda: 0)
    monkeypatch.setattr(throttle, "time", time)
    with throttle.charged_to("guest:1"):
        throttle.charge(5)
        throttle.require_processor_time()
        throttle.charge(3)
        with pytest.raises(Refusal) as refused:
            throttle.require_processor_time()
        assert refused.value.retry_after == 20
        time.monotonic = lambda: 20
        throttle.require_processor_time()


def test_any_page_is_charged_to_its_player_alone(ada, ben, settings):
    ada.create()
    ben.create()
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"processor_seconds": "1/day"}
    with throttle.charged_to(guest(ada)):
        throttle.charge(0.99)
    assert any(ada.get("/").status_code == 429 for _ in range(200))
    assert ben.get("/api/inbox").status_code == 200
    assert LocalPlayer().get("/").status_code == 200


def test_the_review_process_is_charged_for(match, monkeypatch):
    finish_after(match, skill.LONGEST_KEPT + 1)
    analyse, spent = skill.analyse, []

    def as_if_slow(*arguments):
        analysis, seconds = analyse(*arguments)
        spent.append(seconds)
        return analysis, seconds + 100

    monkeypatch.setattr(skill, "analyse", as_if_slow)
    review = f"/api/games/{match.code}/review"
    assert [match.host.get(review).status_code for _ in "ab"] == [200, 429]
    assert min(spent) > 0


def test_a_player_who_has_run_out_is_told_how_long_to_wait(match):
    match.finish()
    use_up(guest(match.host))
    for path in ("/", "/profile", f"/g/{match.code}/review"):
        assert "a lot to work out" in match.host.get(path).text
    assert match.host.submit("/profile/skill", {}).status_code == 429
    for path in ("inbox", f"games/{match.code}/review", f"games/{match.code}/why/a"):
        response = match.host.get(f"/api/{path}")
        assert error_of(response) == "rate_limited"
        assert int(response["Retry-After"]) > 0


def test_running_out_costs_nobody_a_timed_game(ada, ben, settings):
    match = Match(ada, ben, clock={"seconds": 600})
    use_up(guest(match.first))
    match.host.view(match.code)
    assert match.first.get(f"/g/{match.code}").status_code == 200
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"commands": "3/hour"}
    views = [match.first.get(f"/api/games/{match.code}").status_code for _ in range(4)]
    assert views == [200, 200, 200, 429]
    won = match.first.do(match.code, "guess", word=match.second_secret, number=1)
    assert won["result"]["winner"] == "you"


def test_hints_and_the_computers_moves_wait_for_time_to_be_earned(ada):
    code = ada.create("computer", level=3)["code"]
    ada.lock(code, "plumb")
    use_up(guest(ada))
    assert ada.refused(code, "hint") == "rate_limited"
    assert ada.refused(code, "guess", word="aalii", number=1) == "rate_limited"


def test_an_address_pays_only_for_visitors_with_no_player(ada):
    ada.create()
    use_up(throttle.payer(address="127.0.0.1"))
    assert LocalPlayer().get("/").status_code == 429
    assert ada.get("/").status_code == 200
    assert LocalPlayer("127.0.0.2").get("/").status_code == 200
    for path in ("/healthz", "/accounts/login/"):
        assert LocalPlayer().get(path).status_code == 200


def test_an_account_has_one_allowance_in_all_its_browsers(ada, ben, django_user_model):
    user = django_user_model.objects.create_user("ada")
    use_up(throttle.payer(user_id=user.pk))
    for browser in (ada, ben):
        browser.client.force_login(user)
        assert browser.get("/").status_code == 429


def test_the_review_of_a_long_game_is_not_kept(ada, ben):
    short, long = Match(ada, ben), Match(ada, ben)
    finish_after(short, 2)
    finish_after(long, 200)
    ada.get(f"/api/games/{short.code}/review")
    tracemalloc.start()
    try:
        assert ada.get(f"/api/games/{long.code}/review").status_code == 200
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 200_000
    finally:
        tracemalloc.stop()
