"""The guided first game."""

from solver.examples import examples_in
from solver.word_sets import languages


def lesson(visit, server):
    person = visit(hints=True)
    # A newcomer learns in the language of the page, if it has words.
    words = examples_in(person.language if person.language in languages() else "en").lesson
    person.page.goto("/learn")
    yield "learn", person
    person.click("Learn in a minute")
    person.is_on("play")
    if not words.secret.isascii():
        person.type = person.type_on_screen  # Playwright's keyboard has no Cyrillic keys.
    person.guess(words.zero)
    person.click("One")
    yield "lesson-zero", person
    person.click("All five")
    person.guess(words.one)
    person.type(words.proven)
    person.guess(words.moved)
    person.click("Cannot tell")
    person.click("Why?")
    person.key(words.why).click()
    person.sees(f"Keep the {words.proven.upper()} once more. Guess {words.anagram.upper()}.")
    yield "lesson-why", person
    person.guess(words.anagram)
    person.guess(words.secret)
    yield "lesson-done", person


TOURS = [lesson]
