"""The guided first game."""


def lesson(visit, server):
    person = visit(hints=True)
    person.page.goto("/learn")
    yield "learn", person
    person.click("Learn in a minute")
    person.is_on("play")
    yield "lesson-start", person
    person.guess("chart")
    person.click("One")
    yield "lesson-zero", person
    person.click("All five")
    person.guess("charm")
    person.type("a")
    yield "lesson-proof", person
    person.type("m")
    person.guess("music")
    person.click("Cannot tell")
    yield "lesson-place", person
    person.click("Why?")
    person.key("s").click()
    person.sees("Guess MELON")
    yield "lesson-why", person
    person.guess("melon")
    person.click("Give me a hint")
    yield "lesson-anagram", person
    person.guess("lemon")
    yield "lesson-done", person


TOURS = [lesson]
