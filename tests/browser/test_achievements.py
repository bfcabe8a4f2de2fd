"""An achievement on the result of the game that earned it."""

from playwright.sync_api import expect

from tests.support.players import RemotePlayer


def test_an_invited_guest_sees_what_they_earned_and_still_has_the_buttons(visit, server):
    person = visit().duel_with(RemotePlayer(server.url), "clerk")
    person.play("banjo", "moist", "vivid")
    person.guess("clerk")
    earned = person("#achievements a")
    expect(earned).to_contain_text(["Eureka", "Good riddance", "Good company"])
    for width, height in [(1280, 585), (667, 375), (360, 640)]:
        person.page.set_viewport_size({"width": width, "height": height})
        for action in ("#rematch", "#review"):
            expect(person(action)).to_be_in_viewport(ratio=0.95)
    expect(earned.last).to_be_in_viewport(ratio=0.95)
    earned.first.click()
    expect(person("#achievements .earned")).to_have_count(3)
