from tests.support.groups import Club, Quiz
from tests.support.players import RemotePlayer

WORDS = [("clerk", "Works at a desk"), "cat", "elephant", "plumb", "Zorblax", "river", "moon"]


def results(visit, server):
    setter, ben, cy, wide, absent = (RemotePlayer(server.url) for _ in range(5))
    club = Club(setter, ben, cy, wide, absent)
    quiz = Quiz(setter, ben, cy, words=WORDS, title="Week 3", rules="colours", club=club.code)
    quiz.do(wide, "join", nickname="W" * 20)
    for guesses in (["crane", "clerk"], ["dog", "cot", "cat"], ["computer", "elephant"], ["crane"]):
        quiz.play(ben, *guesses)
    quiz.play(wide, "clerk", misses=3)
    quiz.play(wide, "cat")
    quiz.play(cy, misses=6)
    quiz.play(cy, "cot", "cat")
    person = visit()
    person.take_over(setter)
    person.page.goto(f"{quiz.page}/results")
    person.sees("Hardest words")
    yield "results", person

    person.follow("Still playing")
    person.sees("Found 3 of 7 words")
    yield "results-player", person

    person.follow("1. clerk")
    person.sees("Works at a desk")
    yield "results-word", person

    person.page.goto(f"{quiz.page}/words")
    yield "results-words", person


TOURS = [results]
