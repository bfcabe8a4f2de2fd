from playwright.sync_api import expect

from lists.pasted import LONGEST_TEXT


def test_the_preview_follows_the_box_and_its_language(visit):
    teacher = visit()
    teacher.page.goto("/list/new")
    teacher("#text").fill("plum " * (LONGEST_TEXT // 5 + 1))
    teacher.sees("too much text")

    teacher("#text").fill("plum - <i>purple\nслива\ncaterpillar")
    expect(teacher("#preview .words li")).to_have_text(["plum <i>purple"])
    teacher("[name=language]").select_option("ru")
    expect(teacher("#preview .words li")).to_have_text(["слива"])
    expect(teacher("#preview-status")).to_have_text("1 word 2 left out")

    teacher.click("Save the list")
    teacher.sees("Pass it to a colleague")
