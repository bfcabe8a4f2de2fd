PASTED = (
    "Spelling test for week 3\n1. apple - keeps the doctor away\n2. river: it flows, slowly\n"
    "3. caterpillar\n4. ice cream\n5. window\n6. whisper - say it softly"
)


def passing_on_a_list(visit, server):
    teacher, colleague = visit(), visit()
    teacher.page.goto("/lists")
    teacher("#text").fill(PASTED)
    teacher.page.get_by_text("ice cream").wait_for()  # It is left out.
    yield "list-preview", teacher
    teacher.fill_in("Save the list", title="Week 3")
    teacher.sees("Pass it to a colleague")
    teacher("summary").first.click()
    yield "own-list", teacher
    colleague.page.goto(teacher("#invite-link").input_value())
    colleague("summary").first.click()
    yield "colleagues-list", colleague
    teacher.follow("Your lists")
    yield "lists", teacher


TOURS = [passing_on_a_list]
