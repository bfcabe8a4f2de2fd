import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.accounts import sign_in
from tests.support.browser.pushing import AN_IPHONE_TAB, subscriber
from tests.support.players import RemotePlayer
from tests.support.services import wait_until


def at(day, hour, minute=0, second=0):
    return datetime(2027, 3, day, hour, minute, second, tzinfo=UTC)


def pass_time(person, server, moment, device_hours=1):
    """The device's clock jumps too, as it does on waking, and not necessarily by as much."""
    server.set_clock(moment)
    person.page.evaluate(
        "hours => { const real = Date.now; Date.now = () => real() + hours * 3600e3 }", device_hours
    )


def test_playing_and_sharing(visit, server):
    server.set_clock(at(1, 12))
    person = visit(
        timezone_id="America/New_York", permissions=["clipboard-read", "clipboard-write"]
    )
    person.page.goto("/")
    person.click("Play today's duel")
    person.guess("aalii")
    person.click("Leave the game")
    person.sees("giving up won’t keep your streak alive")
    person.click("Stay")
    person.page.goto("/daily")
    expect(person("#countdown")).to_have_text(re.compile(r"11:59:\d\d, at 7:00\sPM your time"))
    person.click("Carry on")
    person.guess(server.word_to_find())
    person.sees("That’s day 1 of your streak!")

    person.click("Share")
    person.sees("Copied")
    copied = person.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"The Word Game No. 425: won in 2\n\d\ufe0f\u20e3🏆\n{server.url}/r/\w+", copied
    )
    person.follow("Compare")
    person.page.evaluate("navigator.clipboard.writeText('')")
    person.click("Copy result")
    person.sees("Copied")
    assert person.page.evaluate("navigator.clipboard.readText()") == copied
    person.follow("Daily Colours")
    person.sees("Daily Colours No. 425")


def test_the_page_left_open_shows_the_new_day(visit, server):
    person = visit()
    person.page.goto("/")
    server.set_clock(at(3, 23, 59, 50))
    person.page.goto("/daily")
    person.sees("Daily No. 427")
    person.sees("Daily No. 428")


def test_a_board_left_unstarted_overnight(visit, server):
    server.set_clock(at(5, 23, 58))
    person = visit()
    person.page.goto("/")
    person.click("Play today's duel")
    person.is_on("play")
    server.set_clock(at(6, 0, 5))
    # The device sleeps, and wakes with no reload.
    person.page.evaluate("const real = Date.now; Date.now = () => real() + 7 * 60e3; 0")
    person.sees("Daily No. 430")
    person.follow("Finish it now")
    person.sees("Finish No. 429 by")

    server.set_clock(at(6, 8))
    person.page.goto("/daily")
    person.follow("5 March, begun")
    person.click("Carry on with No. 429")
    person.sees("is in the archive now")
    person.click("Leave the game")
    person("#leave-confirm").click()
    person.is_on("result")
    expect(person("#review")).to_be_hidden()


def test_the_home_page_follows_the_date_and_keeps_the_way_back(visit, server):
    server.set_clock(at(10, 23, 50))
    person = visit(timezone_id="America/New_York")
    person.page.goto("/")
    person.click("Play today's duel")
    person.guess("aalii")
    code = person.code
    person.page.goto("/")
    person("#code").fill("K7QM")
    pass_time(person, server, at(11, 0, 5))
    person.sees("No. 435")
    person.sees(re.compile(r"No. 434 still counts\s+until Wednesday,? 8:00\sPM"))
    expect(person("#code")).to_have_value("K7QM")
    person.click("Carry on No. 434")
    person.sees("Finish No. 434 by")
    assert person.code == f"{code}?archive"

    person.page.goto("/")
    pass_time(person, server, at(11, 1, 5))
    expect(person.button(re.compile("^Carry on"))).to_have_count(0)


def test_a_clock_put_right_mid_game_and_a_board_reopened(visit, server):
    server.set_clock(at(12, 12))
    person = visit(permissions=["clipboard-read", "clipboard-write"])
    person.page.goto("/")
    person.click("Play today's duel")
    person.guess("aalii")
    pass_time(person, server, at(12, 12, 1), device_hours=48)
    person.guess("abaca")
    expect(person(".notice")).to_have_count(0)
    person.guess(server.word_to_find())
    boards = [person.page.url]
    for day in (13, 14):
        server.set_clock(at(day, 12))
        person.page.goto("/")
        person.click("Play today's duel")
        person.guess(server.word_to_find())
        boards.append(person.page.url)
    daily = f"/api/games/{person.code}"
    wait_until(lambda: not person.page.request.get(daily).json()["daily"]["new_badges"], "the note")
    with person.page.expect_response(f"**{daily}") as fetched:
        person.set_hidden(False)
    fetched.value.finished()
    expect(person("#result-note")).to_have_text("That’s 3 days in a row! New badge: Spark!")
    person.follow("Compare")
    person.sees("Earned")
    expect(person("#celebration")).to_have_count(0)
    for board, note in ((2, "That’s 3 days in a row!"), (1, "This one took your streak to 2.")):
        person.page.goto(boards[board])
        expect(person("#result-note")).to_have_text(note)
        expect(person("#new-badges img")).to_have_count(0)
    person.click("Share")
    person.sees("Copied")
    friend = visit()
    friend.page.goto(person.page.evaluate("navigator.clipboard.readText()").splitlines()[-1])
    friend.sees("Won in 1 guess")
    friend.click("Try the same duel")
    friend.guess(server.word_to_find("2027-03-13"))
    friend.sees("just for fun")


def test_the_end_leads_on_and_follows_midnight(visit, server, push_service):
    server.set_clock(at(20, 12))
    device = push_service.device()
    person = subscriber(visit, device)
    person.page.set_viewport_size({"width": 320, "height": 568})
    person.page.goto("/daily")
    device.site_key = person.page.request.get("/api/push").json()["key"]
    person.click("Play today's duel")
    person.guess(server.word_to_find())
    expect(person("#time-left")).to_contain_text("11:5")
    for name in ("Share", "Play today's colours", "Remind me"):
        expect(person.button(name)).to_be_in_viewport(ratio=0.95)
    person.click("Remind me")
    person.fill_in("Switch on", at="07:30")
    person.sees(re.compile(r"nudge you at 7:30\sAM"))
    person.click("Close")

    person.click("Play today's colours")
    person.guess(server.word_to_find("--rules=colours"))
    person.sees("Reminder on")
    expect(person("#onward button")).to_have_count(0)
    pass_time(person, server, at(21, 8))
    expect(person("#onward button")).to_have_text(["Play today's colours", "Play today's duel"])
    expect(person("#time-left")).to_contain_text("15:5")
    assert device.wait_for(1)["title"] == "Today’s dailies are ready"
    person.click("Reminder on")
    person.click("Switch off")
    expect(person("#remind")).to_have_text("Remind me")


def test_a_calendar_reminds_where_alerts_cannot(visit, server):
    person, phone = visit(script=AN_IPHONE_TAB), RemotePlayer(server.url)
    phone.do(phone.post("/api/daily", {}).json()["code"], "leave")
    person.take_over(phone)
    person.page.goto("/daily")
    person.click("Remind me")
    person.sees("Home Screen")
    expect(person.button("Switch on")).to_be_hidden()
    with person.page.expect_download() as saved:
        person.fill_in("Add to my calendar", at="18:45")
    assert "T184500" in saved.value.path().read_text()
    person.click("Get a code")
    expect(person("h1")).to_have_text("Take your games along")


def test_an_open_board_that_lost_a_merge_moves_to_the_other(visit, server):
    server.set_clock(at(16, 12))
    person, phone = visit(), RemotePlayer(server.url)
    person.page.goto("/accounts/signup/")
    name = person.sign_up()
    person.page.goto("/")
    person.click("Play today's duel")
    person.guess("aalii")
    kept = phone.post("/api/daily", {}).json()["code"]
    phone.guess(kept, server.word_to_find())
    sign_in(phone, name)
    person.type("abaca\n")
    person.has_won()
    assert person.code == kept


def test_a_guests_notes_follow_them_after_signing_up_on_another_page(visit, server):
    person, other, phone = visit(), visit(), RemotePlayer(server.url)
    person.page.goto("/daily")
    person.click("Play today's duel")
    person.is_on("play")
    code = person.code
    person.guess("aalii")
    with person.page.expect_response(lambda reply: reply.url.endswith("/notes")):
        person.highlight("qz")
    person.type("cra")
    person.page.goto("/accounts/signup/?next=/daily")
    sign_in(phone, person.sign_up())

    other.take_over(phone)
    other.page.goto(f"/g/{code}")
    expect(other(".key[data-mark=noted]")).to_have_text(["q", "z"])
    other.has_draft("cra")


def test_an_open_page_catches_up_with_a_daily_played_elsewhere(visit, server):
    server.set_clock(at(18, 12))
    person, phone = visit(), RemotePlayer(server.url)
    puzzle = phone.post("/api/daily", {"rules": "colours"}).json()["code"]
    person.take_over(phone)
    person.page.goto("/")
    expect(person(".daily-state")).to_have_text(["Not played", "In progress"])
    person("#code").fill("K7QM")
    person.set_hidden(True)
    phone.guess(phone.post("/api/daily", {}).json()["code"], server.word_to_find())
    person.set_hidden(False)
    expect(person(".daily-state")).to_have_text(["Won in 1", "In progress"])
    expect(person("#code")).to_have_value("K7QM")

    person.page.goto("/colours")
    person.set_hidden(True)
    phone.do(puzzle, "leave")
    person.set_hidden(False)
    person.sees("Not solved")
