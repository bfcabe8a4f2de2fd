from solver import deduction
from tests.support.games import add_misses

LENGTH = 530


def test_a_very_long_game_reopens_after_a_restart_and_is_reviewed(match, monkeypatch):
    misses = add_misses(match, LENGTH)
    monkeypatch.setattr(deduction, "_positions", deduction._Positions())

    view = match.host.view(match.code)
    assert len(view["you"]["guesses"]) == LENGTH
    assert view["you"]["proven"] == dict.fromkeys("clerk", 1)
    assert match.host.get(f"/g/{match.code}").status_code == 200
    match.first.guess(match.code, misses[LENGTH])
    match.second.do(match.code, "leave")
    review = match.first.get(f"/api/games/{match.code}/review").json()
    assert [len(side["guesses"]) for side in review.values()] == [LENGTH + 1, LENGTH]
    assert match.first.get(f"/g/{match.code}/review").status_code == 200
