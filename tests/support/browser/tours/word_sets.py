from tests.support.browser.boards import open_practice
from tests.support.browser.word_sets import open_duel, widest_words


def longest_words(visit, server):
    secret, *misses = widest_words("ru", 8, 7)
    person = open_duel(visit(), "ru", 8, secret, misses)
    person.type_on_screen(secret[:-1])
    yield "eight-letters", person
    person.type_on_screen(secret[-1] + "\n")
    person.is_on("result")
    yield "eight-letters-won", person
    person.follow("Review")
    person("#side-1").click()
    yield "eight-letters-review", person
    open_duel(person, "ru", 8, secret, misses[:3], rules="colours")
    yield "eight-colours", person


def shortest_words(visit, server):
    person = open_duel(visit(), "en", 3, "cat", ["dog", "act"])
    yield "three-letters", person
    open_practice(person, mode="solo", length=3)
    yield "three-colours", person


TOURS = [longest_words, shortest_words]
