from tests.support.groups import Quiz
from tests.support.players import RemotePlayer

LONGEST_HINT = (
    "A visitor from far away, who came to tea in the story "
    "that we read together in class last Wednesday."
)


def quiz_board(visit, server):
    setter, player, person = RemotePlayer(server.url), RemotePlayer(server.url), visit()
    words = [("Zorblaxx", LONGEST_HINT), ("cat", "\u0642\u0637\u0629!"), "dog"]
    quiz = Quiz(setter, player, words=words, rules="colours")
    person.take_over(player)
    person.page.goto(f"/g/{quiz.board(player)}")
    person.guess("computer")
    person.sees("Word 1 of 3")
    yield "quiz-board", person

    person.guess("zorblaxx")
    person.sees("Next word")
    yield "quiz-board-result", person

    person.click("Next word")
    person.sees("Word 2 of 3")
    person.guess("act")
    quiz.do(setter, "close")
    person.enter("cat")
    person.is_told("The quiz has closed")
    person.sees("See the table")
    yield "quiz-board-closed", person


TOURS = [quiz_board]
