"""The guided first game."""


def lesson(visit, server):
    person = visit(hints=True)
    person.page.goto("/learn")
    yield "learn", person
    person.click("Learn in a minute")
    person.is_on("play")
    person.guess("chart")
    person.click("One")
    yield "lesson-zero", person
    person.click("All five")
    person.guess("charm")
    person.type("m")
    person.guess("music")
    person.click("Cannot tell")
    person.click("Why?")
    person.key("s").click()
    person.sees("Guess MELON")
    yield "lesson-why", person
    person.guess("melon")
    person.guess("lemon")
    yield "lesson-done", person


TOURS = [lesson]
