from games.lifecycle import tidy
from games.models import Game
from tests.support.players import Match, error_of


def test_an_unfinished_game_ends_at_24_hours_with_both_secrets(clock, ada, ben):
    match = Match(ada, ben)
    clock.jump(hours=24, seconds=-1)
    assert ada.view(match.code)["status"] == "playing"
    clock.jump(seconds=1)
    assert match.first.refused(match.code, "guess", word="crane", number=1) == "expired"
    view = ada.view(match.code)
    assert (view["status"], view["expires_at"], view["can"]) == (
        "expired",
        "2027-03-02T12:00:00Z",
        ["block", "report"],
    )
    assert (view["result"]["winner"], view["result"]["reason"]) == (None, "expired")
    assert (view["you"]["secret"], view["result"]["opponent_secret"]) == ("plumb", "clerk")
    assert (Game.objects.get().status, view["version"]) == ("expired", 4)


def test_a_lone_locked_word_stays_secret(clock, ada, ben):
    code = ada.create()["code"]
    ben.lock(code, "clerk")
    clock.jump(days=1)
    assert ada.view(code)["result"]["opponent_secret"] is None


def test_an_old_link_is_refused(clock, ada, ben):
    code = ada.create()["code"]
    clock.jump(days=1)
    assert ben.refused(code, "lock", word="clerk") == "expired"
    assert error_of(ben.get(f"/api/games/{code}")) == "expired"
    assert ben.get(f"/g/{code}").status_code == 410


def test_a_finished_game_stays_readable(clock, ada, ben):
    match = Match(ada, ben)
    result = match.finish()["result"]
    clock.jump(days=30)
    assert match.first.view(match.code)["result"] == result
    assert match.first.refused(match.code, "rematch") == "expired"


def test_tidying_leaves_a_finished_game_in_both_histories(clock, ada, ben):
    match = Match(ada, ben)
    match.finish()
    clock.jump(days=10)
    tidy()
    for player in (ada, ben):
        assert f'href="/g/{match.code}"' in player.get("/profile").text
