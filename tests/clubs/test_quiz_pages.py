"""Setting, joining and following a quiz on its pages."""

from tests.support.groups import Quiz


def test_smoke(clock, host, ben, cy):
    assert host.get("/quiz/new").status_code == 200
    quiz = Quiz(host, ben)
    for p in (host, ben, cy):
        assert p.get(quiz.page).status_code == 200
        assert p.get(quiz.page + "/settings").status_code == 200
