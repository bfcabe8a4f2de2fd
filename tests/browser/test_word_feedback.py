"""The two taps with which a player flags a word."""

from playwright.sync_api import expect

from tests.support.players import RemotePlayer


def test_a_refused_guess_and_a_dealt_word_are_each_flagged_in_one_tap(visit, server):
    me, person = RemotePlayer(server.url), visit(size=(390, 664))
    code = me.create("computer", level=1)["code"]
    person.take_over(me)
    person.page.goto(f"/g/{code}")
    person.is_on("choose")
    person.enter("zorbe")
    expect(person("#toast")).to_have_text("That word is not in the dictionary.")

    me.lock(code, "xylyl")
    person.page.reload()
    person.is_on("play")
    person.enter("zorba")
    person.button("It’s a real word").press("Enter")
    expect(person("#toast")).to_have_text("Thanks! We’ll take a look.")
    expect(person("#word")).to_be_focused()
    person.has_draft("zorba")

    [dealt] = me.do(code, "leave")["dealt_words"]
    person.page.reload()
    person.is_on("result")
    place = person("#result .vote").bounding_box()
    person.click("Don’t deal this word")
    assert person.button("Thanks! We’ll take a look.").bounding_box() == place
    flagged = me.get("/profile/export").json()["word_feedback"]
    assert [(one["kind"], one["word"]) for one in flagged] == [
        ("refused", "zorba"),
        ("dealt", dealt),
    ]
