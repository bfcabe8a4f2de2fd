from tests.support.groups import Quiz
from tests.support.players import MISSES, RemotePlayer

WIDEST = "W" * 20


def word_for_friends(visit, server):
    setter, friend = visit(), visit()
    setter.page.goto("/quiz/new")
    setter("#quiz-options summary").click()
    setter.fill_in("Get the link", word="ice cream", hint="Our cat", nickname="Ada")
    setter.sees("It is more than one word")
    yield "quiz-new", setter

    setter.fill_in("Get the link", word="Tiddlez")
    setter.sees("Our dictionary doesn\u2019t know")
    yield "quiz-set", setter

    quiz, other = Quiz.at(setter.code), RemotePlayer(server.url)
    quiz.do(other, "join", nickname=WIDEST)
    quiz.play(other, "kitchen", "tiddlez")
    friend.page.goto(quiz.page)
    friend.fill_in("Play", nickname="ada")
    friend.sees("Is that you")
    yield "quiz-invitation", friend

    friend.fill_in("Play", nickname="Ben")
    friend.guess("tiddlez")
    friend.page.goto(quiz.page)
    friend.sees("You found it in 1")
    yield "quiz-finished", friend


def words_for_a_class(visit, server):
    teacher, pupil, person = RemotePlayer(server.url), RemotePlayer(server.url), visit()
    text = "\n".join([*MISSES, *(f"{word}s" for word in MISSES)])
    form = {"title": "Week 3 spellings", "language": "en", "text": text}
    code = teacher.submit("/list/new", form).headers["location"].rpartition("/")[2]
    person.take_over(teacher)
    person.page.goto(f"/quiz/new?list={code}")
    person("[data-first='31']").click()
    person.sees("10 of 40 words")
    yield "quiz-picks", person

    person.fill_in("Get the link", nickname="Ms Okafor")
    person.page.wait_for_url(lambda url: "/new" not in url)
    person.sees("Your 10 words")
    quiz = Quiz.at(person.code)
    quiz.do(pupil, "join", nickname="Ben")
    quiz.play(pupil, "depots", "zebras")
    pupil.do(quiz.board(pupil), "leave")
    person.set_hidden(True)
    person.set_hidden(False)
    person.sees("See the results")
    person.settles()
    person(".set-words > summary").click()
    yield "quiz-setter", person

    person.take_over(pupil)
    person.page.goto(quiz.page)
    person.sees("Word 3 of 10")
    yield "quiz-halfway", person


TOURS = [word_for_friends, words_for_a_class]
