import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser.person import meet
from tests.support.browser.tours.strangers import meet_a_stranger
from tests.support.players import RemotePlayer
from tests.support.seeks import seek_socket
from tests.support.server import Server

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
    ada.button("Good luck!").evaluate("translated => translated.textContent = 'Bonne chance !'")
    ada.click("Bonne chance !")
    expect(ben("#chat-lines bdi").last).to_have_text("Good luck!")

    ada.click("Mute or report")
    ada("#report-reason").fill(f"{MARKUP} {ada.code}")
    ada("#report-line").select_option(label="you ****")
    ada.click("Send report")
    ada.sees("Reported.")
    expect(ada.button("Send report")).to_be_hidden()
    ada.page.keyboard.press("Escape")
    ada.click("Mute or report")
    expect(ada("#chat-options-note")).to_be_empty()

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

    expect(ben(".notice")).to_contain_text("muted you. This ends in 24 hours. Reason: <i>Insults")
    expect(ada("#chat-lines bdi").nth(1)).to_have_text("Removed by a moderator.")
    ben.say("one more")
    expect(ben("#chat-error")).to_contain_text("muted you")
    expect(ben("#chat-text")).to_have_value("one more")
    expect(ada("#chat-lines bdi")).to_have_count(3)

    ben.click("Mute or report")
    ben.page.get_by_label("Switch chat off").check()
    expect(ben("#chat-note")).to_have_text(re.compile(r"muted you\. .* Your chat is switched off"))
    moderator.page.goto(f"/admin/chat/report/?q={ada.code}")
    moderator("#result_list tbody a").first.click()
    moderator.page.get_by_label("Why undo it").fill("My mistake.")
    moderator.click("Undo")
    expect(ben(".notice")).to_contain_text("Your mute has been lifted.")
    expect(ben("#chat")).not_to_contain_text("muted you")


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
    person.click("Mute or report")
    expect(person("#report-line option")).to_have_text(["No line in particular", "again", "hello"])


def test_lines_wait_out_a_lost_connection_in_order_and_none_is_lost(duel, relay):
    person = duel(relay.url, size=(1280, 800))
    pending, unsent = (person(f"[data-stage={stage}] bdi") for stage in ("pending", "unsent"))
    relay.cut()
    person.say("again?")
    person.say("x" * 501)
    person.sees("No answer")
    person.page.wait_for_event("requestfailed", lambda request: "/commands" in request.url)
    expect(pending).to_have_count(2)
    relay.restore()
    person.say("pls")
    expect(person("[data-stage=sent] bdi")).to_have_text(["again?", "pls"])
    assert person.friend.hears(person.code) == ["again?", "pls"]
    expect(person("#chat-error")).to_contain_text("500 characters")

    person.reload()
    expect(unsent).to_have_text(["x" * 501])
    person.click("Edit")
    expect(person("#chat-text")).to_have_value("x" * 501)
    expect(person("#chat-lines bdi")).to_have_count(2)


def test_a_phone_shows_that_a_line_has_not_gone_and_counts_a_long_one(duel, relay):
    person = duel(relay.url, touch=True)
    person.click("Chat")
    person("#chat-text").fill("é" * 9000)
    person.click("Send")
    expect(person("#chat-error")).to_contain_text("500 characters at most, and that is 9000.")
    expect(person("#chat-text")).to_have_value("é" * 9000)
    person("#chat-text").clear()
    relay.cut()
    person.say("hello")
    person.click("Close chat")
    expect(person.button("Chat, 1 not sent")).to_have_text("!")
    person.page.route("**/commands", lambda route: route.abort())
    relay.blocks_websockets = True
    relay.restore()
    person.reload()
    expect(person.button("Chat, 1 not sent")).to_have_text("!")
    person.click("Chat, 1 not sent")
    person.click("Edit")
    person.click("Close chat")
    expect(person("#chat-unread")).to_be_hidden()


def test_the_list_keeps_to_the_newest_line_unless_scrolled_back(duel):
    person = duel(touch=True)
    for number in range(3):
        person.friend.say(person.code, f"{number} " + "so very long " * 30)
    person.click("Chat, 3 unread")
    newest = person("#chat-lines p").last
    person.page.set_viewport_size({"width": 390, "height": 844 - 290})
    person.friend.say(person.code, "under the keyboard")
    expect(newest).to_contain_text("under the keyboard")
    expect(newest).to_be_in_viewport(ratio=0.9)
    person("#chat-text").focus()
    person.page.set_viewport_size({"width": 320, "height": 568 - 290})
    for part in (newest, person("#chat-text")):
        expect(part).to_be_in_viewport(ratio=0.9)

    person("#chat-lines").evaluate(
        "list => new Promise(done => { list.onscroll = done; list.scrollTop = 0 })"
    )
    person.friend.say(person.code, "further down")
    expect(person("#chat-unread")).to_have_text("1")
    expect(newest).not_to_be_in_viewport()
    newest.scroll_into_view_if_needed()
    expect(person("#chat-unread")).to_be_empty()


def test_chat_does_not_open_over_a_cancelled_game_on_a_wide_screen(visit, server):
    host, friend = visit(size=(1280, 800)), RemotePlayer(server.url)
    code = host.start("Challenge a Friend")
    friend.lock(code, "clerk")
    friend.do(code, "cancel")
    host.is_on("result")
    expect(host.button("Chat")).to_be_visible()
    expect(host("#chat")).to_be_hidden()


def test_a_block_that_would_cancel_asks_first_and_a_report_outlasts_the_room(visit, server):
    host, friend = visit(), RemotePlayer(server.url)
    code = host.start("Challenge a Friend")
    friend.lock(code, "clerk")
    friend.say(code, "you smell")
    host.click("Chat, 1 unread")
    host.click("Mute or report")
    block = host.page.get_by_label("Block this player")
    block.click()
    host.click("Go back")
    expect(block).not_to_be_checked()
    assert friend.view(code)["status"] == "choosing"
    block.click()
    host.click("Block and cancel")
    host.is_on("result")

    server.set_clock(datetime.now(UTC) + timedelta(days=3))
    host.page.goto("/profile")
    host.page.get_by_text("Report or block a recent opponent").click()
    host(f"[href='/report/{code}']").click()
    expect(block).to_be_checked()
    expect(host.page.get_by_label("Mute this room")).to_be_hidden()
    host("#report-reason").fill("Unkind")
    host("#report-line").select_option(label="you smell")
    host.click("Send report")
    host.sees("Reported.")
    host.page.keyboard.press("Escape")
    host.click("Chat")
    host.sees("its chat is closed")
    expect(host.button("Report or block")).to_be_visible()


def test_strangers_agree_to_type_and_take_it_back_with_the_clock_in_sight(visit, server):
    person = meet_a_stranger(visit(), server)
    stranger, code = person.friend, person.code
    box, toggle, turn = person("#chat-text"), person("#chat-toggle"), person("#chat .chat-turn")
    stranger.do(code, "free_text")
    expect(toggle).to_have_accessible_description(re.compile("would like to type freely"))
    person.click("Chat")
    expect(person("#chat-title")).to_be_focused()
    expect(box).to_be_hidden()
    person.reload()
    expect(person("#free-text-state")).to_contain_text("would like")
    expect(person("#chat-unread")).to_be_hidden()
    person.click("Chat")
    person.click("Agree")
    person.say("hello")
    expect(person("#chat-lines [data-stage=sent]")).to_have_count(1)

    # Taken back in the middle of a line, which is refused and holds up nothing.
    person.type("where are")
    stranger.do(code, "free_text", on=False)
    person.sees("once")
    person.type(" you?\n")
    expect(person("#chat-error")).to_contain_text("has not agreed")
    expect(box).to_have_value("where are you?")
    person.click("Nice one")
    expect(person("#chat-lines [data-stage=sent] bdi")).to_have_text(["hello", "Nice one"])
    expect(box).to_be_visible()

    expect(turn).to_contain_text(re.compile(r"Your turn 1\d:\d\d"))
    turn.click()
    person.guess("crane")
    person.click("Chat")
    expect(turn).to_be_hidden()
    person.friend_replies()
    expect(turn).to_be_in_viewport()
    person.click("Mute or report")
    person("dialog[open] .chat-turn").click()
    expect(person("#dock")).to_be_visible()


def test_a_site_with_no_chat_and_no_strangers_still_has_report_and_block(visit, tmp_path):
    with Server(tmp_path, WORDGAME_CHAT="off", WORDGAME_STRANGERS="off") as server:
        friend = RemotePlayer(server.url)
        ada = visit(server.url, size=(1280, 800)).duel_with(friend, "clerk")
        expect(ada("#chat-toggle:visible, #chat:visible")).to_have_count(0)
        ada.click("Report or block")
        expect(ada("#chat-switches label:visible")).to_have_text(
            ["Block this player from my rooms"]
        )
        ada("#report-reason").fill("Their name")
        ada.click("Send report")
        ada.sees("Reported.")

        with friend.socket(ada.code) as socket:
            socket.send("chat", text="Good luck!")
            assert socket.until("error")["error"]["code"] == "chat_off"
        with seek_socket(friend) as socket:
            assert socket.next()["error"]["code"] == "not_available"
