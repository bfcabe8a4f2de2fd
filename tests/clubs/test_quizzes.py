"""Setting a quiz, and playing it through the API."""

from tests.support.groups import Quiz


def test_players_go_through_the_words_at_their_own_pace(clock, host, ben, cy):
    quiz = Quiz(host, ben, cy, words=[("cat", "It purrs"), ("Zorblax", "A made-up name")])
    first = quiz.do(ben, "next")
    assert first["hint"] == "It purrs"
    assert quiz.do(ben, "next")["game"] == first["game"]
    assert quiz.play(ben, "dog", "cat")["result"]["score"] == 2
    assert quiz.play(ben, "zorblax")["result"]["score"] == 1
    assert quiz.standings(cy, "solved", "guesses") == [("Ben", 2, 3), ("Cy", 0, 0)]
    assert [word["word"] for word in quiz.view(ben)["words"]] == ["cat", "zorblax"]
    assert [word["word"] for word in quiz.view(cy)["words"]] == [None, None]
    assert cy.get(f"/join?code={quiz.code}").url == quiz.page
