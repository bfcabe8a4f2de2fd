import time

import pytest

from games.ops import throttle
from games.ops.throttle import client_address
from games.refusals import Refusal
from tests.support.players import LocalPlayer, error_of


@pytest.fixture
def limit(settings):
    def set_limit(**rates):
        settings.RATE_LIMITS = settings.RATE_LIMITS | rates

    return set_limit


def assert_limited(response):
    assert (response.status_code, error_of(response)) == (429, "rate_limited")
    assert int(response["Retry-After"]) > 0


def test_sixty_new_games_an_hour_for_each_player(ada, ben):
    for _ in range(60):
        ada.create()
    assert_limited(ada.post("/api/games", {"mode": "local"}))
    assert ada.client.post("/new", {"mode": "local"}).status_code == 429
    ben.create()


def test_a_rematch_is_a_new_game(match, limit):
    match.finish()
    limit(games="1/hour")
    match.friend.create()
    assert_limited(match.friend.attempt(match.code, "rematch"))


def test_three_hundred_commands_a_minute_refused_ones_included(clock, ada):
    code = ada.create()["code"]
    for _ in range(300):
        assert ada.refused(code, "dance") == "bad_request"
    assert_limited(ada.attempt(code, "lock", word="plumb"))


@pytest.mark.parametrize("name", ["address_games", "address_guests"])
def test_dropping_the_cookie_does_not_escape_the_address_limits(db, limit, name):
    limit(**{name: "3/hour"})
    for _ in range(3):
        LocalPlayer().create()
    assert_limited(LocalPlayer().post("/api/games", {"mode": "online"}))
    LocalPlayer("127.0.0.2").create()


def test_guessing_codes_is_cut_off_but_seated_players_play_on(ada, eve, limit):
    limit(address_wrong_codes="3/hour")
    code = ada.create()["code"]
    for path in ("/g/XXXXXXXX", "/join?code=XXXXXXXX", "/api/games/XXXXXXXX"):
        assert eve.get(path).status_code == 404
    assert_limited(eve.get("/api/games/XXXXXXXX"))
    assert_limited(eve.attempt(code, "lock", word="crane"))
    ada.lock(code, "plumb")


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (1, "192.0.2.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "192.0.2.1", "203.0.113.9, 198.51.100.1", "203.0.113.9"),
        (1, "192.0.2.1", "", "192.0.2.1"),
        (0, "2001:db8::1:2", "", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_whose_address_counts(settings, proxies, peer, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert client_address(peer, forwarded) == address


def test_limits_kept_in_memory_cost_no_more_after_many_visitors(settings):
    def cost_of_commands():
        start = time.process_time()
        for _ in range(20):
            throttle.spend("commands", 0)
            time.sleep(0.02)
        return time.process_time() - start

    settings.REDIS_URL = ""
    alone = cost_of_commands()
    for visitor in range(1, 20_000):
        throttle.spend("commands", visitor)
    assert cost_of_commands() < alone + 0.1


def test_a_daily_is_a_new_game_but_coming_back_to_it_is_not(clock, ada, limit):
    limit(games="1/hour")
    assert [ada.post("/api/daily", {}).status_code for _ in range(2)] == [201, 200]
    assert_limited(ada.post("/api/daily", {"rules": "colours"}))


def test_every_part_of_a_limit_holds_and_a_refusal_uses_up_none(clock, ada, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "3/hour;2/minute"}

    def tries(count):
        return [ada.post("/api/games", {"mode": "local"}) for _ in range(count)]

    assert [reply.status_code for reply in tries(4)] == [201, 201, 429, 429]
    clock.jump(minutes=2)
    allowed, refused = tries(2)
    assert (allowed.status_code, refused["Retry-After"]) == (201, str(58 * 60))


def test_downloads_are_limited(ada):
    ada.create()
    assert [ada.get("/profile/export").status_code for _ in range(7)] == [200] * 6 + [429]


def test_limits_kept_in_memory_forget_the_idle_and_not_the_busy(settings, limit, monkeypatch):
    settings.REDIS_URL = ""
    monkeypatch.setattr(throttle, "MOST_KEYS", 30)
    limit(games="1/hour")
    for visitor in ("idle", "busy"):
        throttle.spend("games", visitor)
    for visitor in range(60):
        throttle.spend("games", visitor)
        with pytest.raises(Refusal):
            throttle.spend("games", "busy")
    throttle.spend("games", "idle")
