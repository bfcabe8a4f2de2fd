"""Slow games, challenges and the inbox, and what follows a player between devices."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.duels import member, slow_game
from tests.support.durations import WORDED
from tests.support.players import RemotePlayer
from tests.support.server import ROOT


def at_home(person, player):
    person.take_over(player)
    person.page.goto("/")
    return person


def test_a_challenge_arrives_by_itself_and_is_declined_or_accepted(visit, server):
    ben = member(server, "ben")
    name, asker, asked = ben.me()["name"], visit(), visit()
    sockets, requests = [], []
    asked.page.on("websocket", sockets.append)
    at_home(asked, ben).page.wait_for_load_state("networkidle")
    asked.page.on("request", requests.append)
    asked("#code").fill("K7QM")

    asker.page.goto("/")
    asker("#more summary").click()
    asker.page.get_by_text("Challenge by name").click()
    asker("#opponent").fill(f"{name}x")
    asker.click("Challenge")
    asker.sees("No opponent has that username")
    asker("#opponent").fill(f" {name.upper()} ")
    asker.type("\n")
    asker.is_on("choose")
    asker.enter("plumb")
    asker.sees("It stays open for 71 hours")
    expect(asked("#next-up")).to_contain_text("New challenge")
    expect(asked.page).to_have_title("(1) The Word Game")

    other = RemotePlayer(server.url)
    second = other.create(opponent=name, days=7)["code"]
    expect(asked("#open-games li")).to_contain_text("New challenge")
    assert (len(sockets), requests) == (1, [])
    expect(asked("#code")).to_have_value("K7QM")
    asked(f"#decline-{second}").click()
    expect(asked("#open-games")).to_be_hidden()
    assert other.view(second)["status"] == "cancelled"

    asked("#next-up a").click()
    asked.sees("Lock a word to accept")
    asked.enter("clerk")
    for person in (asker, asked):
        expect(person("#headline")).to_contain_text("turn · 71 hours left")
    # A result that comes while the page is showing has been seen.
    with asker.page.expect_response(f"**/api/games/{asker.code}"):
        ben.do(asker.code, "leave")
    asker.page.goto("/")
    expect(asker("#next-up")).to_be_hidden()
    asker.page.goto("/challenge")
    asker.click(f"Challenge {name}")
    asker.is_on("choose")
    asked.page.goto(asker.page.url)
    asked.click("Decline")
    asked("#leave-confirm").click()
    asker.is_told("Challenge declined")


def test_next_game_leads_through_those_that_wait(visit, server):
    me, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    codes = [slow_game(me, friend, turn=me, days=days) for days in (7, 3, 1)]
    person = at_home(visit(), me)
    person("#next-up a").first.click()
    person.is_told("Your turn · 23 hours left")
    person.guess("crane")
    person.click("Next game")
    person.page.wait_for_url(f"**/{codes[1]}")
    person.guess("clerk")
    person.follow("Next game")
    person.page.wait_for_url(f"**/{codes[0]}")
    with person.page.expect_response("**/api/inbox"):
        person.is_on("play")
        person.guess("crane")
    person.is_told("Their turn · 6 days left")
    expect(person.button("Next game")).to_have_count(0)


def test_the_browser_words_a_length_of_time_as_the_server_does(visit):
    person = visit()
    person.page.goto("/credits")
    person.page.route(
        "/source/**",
        lambda route: route.fulfill(
            path=ROOT / "static/js" / route.request.url.split("/source/")[1]
        ),
    )
    worded = person.page.evaluate(
        """async lengths => {
            const { leftInWords, waitInWords } = await import("/source/lib/format.js");
            return lengths.map(ms => [leftInWords(ms), waitInWords(ms)]);
        }""",
        [length.total_seconds() * 1000 for length, _, _ in WORDED],
    )
    assert worded == [words for _, *words in WORDED]


def test_an_open_home_page_counts_down_by_itself(visit, server):
    me, person = RemotePlayer(server.url), visit()
    slow_game(me, RemotePlayer(server.url), turn=me, days=3)
    person.page.clock.install()
    expect(at_home(person, me)("#next-up")).to_contain_text("71 hours left")
    person.page.clock.fast_forward("01:00:00")
    expect(person("#next-up")).to_contain_text("70 hours left")


def test_the_waiting_room_starts_one_and_both_guests_name_themselves_on_the_way(visit):
    host, friend = visit(), visit()
    host.start("Challenge a Friend")
    host.enter("plumb")
    host("#name").fill("admin")
    host.type("\n")
    host.sees("That name is reserved")
    host("#name").fill("Robin")
    host.reopens_after("Over days")
    expect(host("#name")).to_have_value("Robin")
    expect(host.button("Over days")).to_have_attribute("aria-pressed", "true")
    friend.page.goto(host.page.url)
    friend.sees("Guest Robin challenges you")
    friend.sees("3 days a move")
    friend.follow("Choose a name")
    friend.fill_in("Use this name", name="Aunt May")
    friend.is_on("choose")
    friend.enter("clerk")
    expect(host("#their-name")).to_contain_text("Guest Aunt May")


def saved(person):
    def is_saved(reply):
        return reply.url.endswith("/notes") and reply.json().get("saved")

    return person.page.expect_response(is_saved)


def test_notes_follow_an_account_are_merged_and_outlast_storage(visit, server):
    me, phone, laptop = member(server), visit(), visit()
    friend = RemotePlayer(server.url)
    code = slow_game(me, friend, turn=me)
    me.guess(code, "moist")
    friend.guess(code, "moist")
    open_as(phone, me, code)
    with saved(phone):
        phone.highlight("qz")
    with saved(phone):
        phone.type("cra")
        phone.set_hidden(True)
    open_as(laptop, me, code)
    laptop.has_draft("cra")
    with saved(laptop):
        laptop.highlight("zx")

    # The phone has not heard of that, and changes something else.
    with saved(phone):
        phone.highlight("j")
    phone.page.evaluate("localStorage.clear()")
    phone.reload()
    phone.has_draft("cra")
    laptop.set_hidden(False)
    for person in (phone, laptop):
        expect(person(".key[data-mark=noted]")).to_have_text(["q", "j", "x"])
    with saved(laptop):
        laptop.guess("ne")
    phone.reload()
    phone.has_draft("")


def test_a_save_whose_reply_was_lost_does_not_undo_later_changes(visit, server):
    me, phone = member(server), visit()
    code = slow_game(me, RemotePlayer(server.url), turn=me)
    path = f"/api/games/{code}/notes"
    with phone.page.expect_response(f"**{path}"):
        open_as(phone, me, code)
    phone.page.route(f"**{path}", lambda route: (route.fetch(), route.abort()), times=1)
    with phone.page.expect_event("requestfailed"):
        phone.type("c")
    later = {"revision": 1, "pad": {"typed": "moist"}}
    assert me.post(path, later).json()["saved"]
    phone.reload()
    phone.has_draft("moist")


def test_the_practice_record_follows_an_account_and_leaves_with_it(visit, server):
    me = member(server)
    for _ in range(2):
        code = me.create("computer", level=1)["code"]
        me.lock(code, "plumb"), me.do(code, "leave")
    person = visit()
    open_as(person, me, code, "result")
    person.sees("Level 1: Won 0 · lost 2")
    person.page.evaluate("localStorage.removeItem('wordgame:practice:account')")
    person.page.goto("/profile")
    person.sees("Won 0 · lost 2")
    person.click("Sign out")
    person.sees("Sign in")
    person.start("Play the computer")
    expect(person("[data-practice='1']")).to_have_text("")
