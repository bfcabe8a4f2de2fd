from games import lifecycle
from tests.support.endings import draw


def secrets_in_the_download(player):
    games = player.get("/profile/export").json()["games"]
    return [[seat["secret"] for seat in game["seats"]] for game in games]


def test_it_holds_the_secrets_that_the_view_would_show(match, monkeypatch):
    monkeypatch.setattr(lifecycle, "EXPORTED_AT_ONCE", 2)
    ada = match.host
    shared = [ada.create("local")["code"] for _ in range(3)]
    for code in shared:
        ada.lock(code, "apple")
    ada.do(shared[1], "cancel")
    ada.lock(shared[2], "heart")
    ada.do(shared[2], "leave")
    assert ada.view(shared[1])["you"]["secret"] == "apple"
    expected = [["plumb", None], [None, None], ["apple", None], ["apple", "heart"]]
    assert secrets_in_the_download(ada) == expected


def test_it_holds_each_games_options_and_result(ada, ben):
    draw(ada, ben, secrets="common", clock={"seconds": 60, "increment": 5})
    ada.do(ada.create("computer", level=3)["code"], "cancel")
    drawn, cancelled = ada.get("/profile/export").json()["games"]
    options = ("equal_turns", "secrets", "clock", "rated", "quick_match", "level")
    assert [[game[name] for name in options] for game in (drawn, cancelled)] == [
        [True, "common", {"seconds": 60, "increment": 5}, False, False, None],
        [False, "any", None, False, False, 3],
    ]
    for seat in drawn["seats"]:
        assert (seat["result"], seat["won"], seat["score"]) == ("drawn", False, 2)
        assert 60_000 < seat["ms_left"] <= 70_000
    assert [(seat["result"], seat["called_off"]) for seat in cancelled["seats"]] == [
        (None, "left"),
        (None, None),
    ]
