import re

from playwright.sync_api import expect

from tests.browser.test_games import meet

MARKUP = "<img src=x onerror=\"document.title='hacked'\"><b>hi</b>"


def test_two_chat_one_reports_a_moderator_mutes_and_the_next_line_is_refused(visit, server):
    ada, ben, moderator = visit(), visit(size=(1280, 800)), visit(size=(1280, 800))
    meet(ada, ben)
    # No form accepts such a name, so it is put straight into the database.
    server.shell(
        f"Player.objects.filter(seats__game__code='{ada.code}').update(guest_name='<b>Bo</b>')"
    )
    ben.say(MARKUP)
    ben.say("you sh1t")
    expect(ada("#chat-unread")).to_have_text("2")
    expect(ada("#chat")).to_be_hidden()
    ada.reload()
    ada.click("Chat, 2 unread")
    expect(ada("#chat-lines bdi")).to_have_text([MARKUP, "you ****"])
    expect(ada("#chat-unread")).to_be_empty()
    expect(ada("#chat-lines :is(img, b), #their-name b")).to_have_count(0)
    ada.click("Good luck!")
    expect(ben("#chat-lines bdi").last).to_have_text("Good luck!")

    ada.click("Mute or report")
    ada("#report-reason").fill(f"{MARKUP} {ada.code}")
    ada("#report-line").select_option(label="you ****")
    ada.click("Send report")
    ada.sees("Reported.")

    moderator.become_moderator(server)
    moderator.page.goto(f"/admin/chat/report/?q={ada.code}")
    expect(moderator("#result_list :is(img, b)")).to_have_count(0)
    moderator("#result_list tbody a").first.click()
    expect(moderator(".transcript bdi")).to_have_text([MARKUP, "you sh1t", "Good luck!"])
    expect(moderator("#content h1")).to_have_text("<b>Bo</b>, reported by <b>Bo</b>")
    expect(moderator("#content :is(img, b b)")).to_have_count(0)
    moderator("#why").fill("<i>Insults</i>")
    moderator("#why").press("Enter")
    moderator.click("Mute")
    moderator.sees("Recorded: Mute")

    expect(ben(".notice")).to_contain_text(
        re.compile(r"muted you until .* UTC. Reason: <i>Insults")
    )
    expect(ada("#chat-lines bdi").nth(1)).to_have_text("Removed by a moderator.")
    ben.say("one more")
    expect(ben("#chat-error")).to_contain_text("muted you")
    expect(ben("#chat-text")).to_have_value("one more")
    expect(ada("#chat-lines bdi")).to_have_count(3)


def test_typing_in_chat_leaves_the_draft_alone(duel):
    person = duel(size=(1280, 800))
    person.type("cra")
    person.say("never")
    expect(person("#chat-lines bdi")).to_have_text(["never"])
    expect(person("#my-guesses li")).to_have_count(0)
    person.has_draft("cra")


def test_chat_without_a_websocket_and_a_mute_that_lasts(duel, relay):
    relay.blocks_websockets = True
    person = duel(relay.url)
    person.friend.say(person.code, "hello")
    person.click("Chat, 1 unread")
    person.say("hi")
    expect(person("#chat-lines bdi")).to_have_text(["hello", "hi"])
    person.click("Mute or report")
    held, mute = [], person.page.get_by_label("Mute this room")
    person.page.route("**/commands", lambda route: held.append(route), times=1)
    mute.check()
    person.friend.say(person.code, "again")
    expect(person("#chat-lines bdi")).to_have_count(3)
    expect(mute).to_be_checked()  # Though a poll has since said that the room is not muted.
    held[0].continue_()
    expect(person("#chat-lines bdi")).to_have_text(["hi"])
    person.reload()
    person.click("Chat")
    person.sees("You have muted this room")
