from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, sign_in, sign_up
from tests.support.browser.boards import open_as
from tests.support.browser.duels import slow_game
from tests.support.groups import Club, Race
from tests.support.players import RemotePlayer

NO_SOCKETS = "WebSocket = class { constructor() { throw new Error() } static OPEN = 1 }"


def test_a_host_and_three_players_through_two_rounds(visit, relay):
    host, ada, ben, cy = visit(size=(1280, 800)), visit(), visit(), visit(relay.url)
    host.page.goto("/")
    host("#more summary").click()
    host.page.get_by_role("link", name="Host a race").click()
    host.fill_in("Get a code", nickname="Ms Okafor", word="clerk")
    host.sees("0 players here")
    code = host.code
    host.page.goto(f"/race/{code}/screen")
    for person, nickname in ((ada, "Ada"), (ben, "Ben"), (cy, "<b>Cy</b>")):
        person.page.goto("/")
        person.fill_in("Join", code=code.lower())
        person.fill_in("Join the race", nickname=nickname)
        person.sees("Waiting for the host")
    expect(host("#arrivals li")).to_have_text(["Ada", "Ben", "<b>Cy</b>"])
    host.click("Start the race")

    for person in (ada, ben, cy):
        person.guess("crane")
    expect(host("#race-clock")).to_contain_text("9:")
    ada.guess("clerk")
    first_board = ada.page.url
    ada.is_told("Brilliant! You found it!")
    ada.sees("You are 1st of 3 so far")

    # Ben reloads in the middle of a word, with notes made.
    ben.highlight("c")
    ben.type("cle")
    ben.reload()
    ben.has_draft("cle")
    assert ben.marks(".key[data-key=c]") == ["noted"]
    ben.sees("1 of 3 solved")
    ben.enter("rk")
    ada.sees("You are joint 1st of 3 so far")

    # Cy's guess cannot be sent, and goes by itself when the network is back.
    relay.cut()
    cy.type("moist\n")
    cy.sees("Your guess is not sent yet")
    relay.restore()
    expect(host("#lanes li")).to_have_text(["Ada1st2", "Ben1st2", "<b>Cy</b>2"])
    cy.click("Leave the game")
    cy("#leave-confirm").click()
    cy.sees("The word was CLERK")
    expect(host("#podium li")).to_have_text(["AdaBen1st 2 guesses"])
    expect(host("#boards li")).to_have_count(6)

    # Cy misses the start of the second round, and Ben waits for it on the race's page.
    ben.follow("Back to the race")
    ben.sees("The next round will open by itself")
    relay.cut()
    host.page.get_by_text("Options").click()
    host.fill_in("Next round", word="plumb")
    for person in (ada, ben):
        person.is_told("Guess 1")
    relay.restore()
    cy.is_told("Guess 1")
    cy.guess("plumb")
    # Ada's phone had thrown the page away, and loads the first board again.
    ada.page.goto(first_board)
    ada.is_told("Guess 1")
    ada.click("Leave the game")
    ada("#leave-confirm").click()
    ada.sees("You will see the word when the round ends")
    assert "plumb" not in ada.page.content().lower()

    host.click("End the round")
    host.click("End it now")
    ada.sees("The word was PLUMB")
    ben.is_told("The host ended the round")
    cy.sees("You came 1st of 3")
    expect(host("#leaders .name")).to_have_text(["<b>Cy</b>", "Ada", "Ben"])
    expect(host("#leaders strong")).to_have_text(["3", "2", "2"])


def test_a_racer_who_joins_just_as_the_round_begins_is_taken_to_their_board(visit, server):
    host = RemotePlayer(server.url)
    race, person = Race(host, word="clerk"), visit()
    race.do(RemotePlayer(server.url), "join", nickname="Ben")
    person.page.goto(race.page)

    def start_before_the_answer_arrives(route):
        answer = route.fetch(max_redirects=0)
        race.do(host, "start")
        route.fulfill(response=answer)

    person.context.route(f"**{race.page}", start_before_the_answer_arrives, times=1)
    person.fill_in("Join the race", nickname="Cy")
    person.is_told("Guess 1")
    person.page.go_back()
    person.sees("Go to your board")
    assert person.page.url == server.url + race.page


def test_a_racer_who_has_wandered_off_is_taken_to_the_next_round_or_told(visit, server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    race = Race(host, ben, cy, word="clerk")
    race.do(host, "start")
    race.play(ben, "clerk"), race.play(cy, "clerk")
    reviewer, wanderer = visit(), visit()
    reviewer.take_over(ben), wanderer.take_over(cy)
    with reviewer.page.expect_websocket() as opened:
        reviewer.page.goto(f"/g/{race.board(ben)}/review", wait_until="commit")
    opened.value.wait_for_event("framereceived")
    wanderer.page.goto(race.page)
    wanderer.follow("How to play")

    race.do(host, "next")
    reviewer.is_told("Guess 1")
    wanderer.sees("Round 2 of your race is on")
    wanderer.follow("Go to your board")
    wanderer.is_told("Guess 1")
    assert [reviewer.code, wanderer.code] == [race.board(ben), race.board(cy)]


def test_neither_an_old_board_nor_a_duel_drowns_the_call_to_a_race(visit, server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    old, race = (Race(host, ben, cy, word="clerk") for _ in range(2))
    old.do(host, "start"), old.do(host, "end")
    duel, person = slow_game(ben, cy, turn=ben), visit()
    person.take_over(ben)
    person.page.goto(race.page)
    person.sees("Waiting for the host")
    open_as(person, ben, old.board(ben), "result")
    open_as(person, ben, duel).set_hidden(True)

    race.do(host, "start")
    person.sees("Round 1 of your race is on")
    person.type("a")  # The duel draws itself again, and it is still their turn.
    person.has_draft("a")
    assert person.page.title() == "● The race has started · The Word Game"
    person.page.goto(f"/g/{old.board(ben)}/review")
    person.sees("Round 1 of your race is on")


def test_with_no_socket_a_racer_still_starts_and_hears_of_being_removed(visit, server):
    host, ben = RemotePlayer(server.url), RemotePlayer(server.url)
    race = Race(host, ben, rules="colours")
    person = visit(script=NO_SOCKETS)
    person.take_over(ben)
    person.page.goto(race.page)
    person.sees("Waiting for the host")
    race.do(host, "start")
    person.is_told("Guess 1 of 6")
    race.do(host, "remove", member=race.id_of(ben))
    person.sees("You were removed")


def test_a_club_from_its_link_to_a_place_and_a_challenge(visit, server):
    owner = RemotePlayer(server.url)
    club = Club(owner)
    board = owner.post("/api/daily", {"rules": "colours"}).json()["code"]
    word = owner.do(board, "leave")["result"]["opponent_secret"]

    person = visit()
    person.page.goto(club.page)
    person.fill_in("Join the club", nickname="Ben")
    person.sees("Finish it to see their boards")
    person.page.get_by_role("link", name="Play Daily Colours").click()
    person.page.get_by_role("button", name="Play").first.click()
    person.guess(word)
    person.sees("1st of 2 in")
    person.follow("The Lovelaces")
    person.page.get_by_role("link", name="See the boards").click()
    person.sees("1st, in 1 guess")
    person.follow("Back to the club")
    person.click("Challenge Ada")
    person.is_on("choose")
    person.sees("Ada (The Lovelaces)")


def test_a_clubs_page_turns_over_at_the_readers_midnight(visit, server):
    person, owner = visit(timezone_id="Asia/Tokyo"), RemotePlayer(server.url)
    club = Club(owner)
    person.take_over(owner)
    person.page.goto("/")
    server.set_clock(datetime(2027, 3, 3, 14, 59, 50, tzinfo=UTC))
    person.page.goto(club.page)
    person.sees("Daily Colours No. 427")
    person.sees("Daily Colours No. 428")
    person.sees("Daily No. 427")


def test_signing_in_and_out_in_another_tab_during_a_round(visit, server):
    host, ben, guest, account = (RemotePlayer(server.url) for _ in range(4))
    race = Race(host, ben, guest, word="clerk")
    name = f"cy_{race.code}"
    sign_up(account, name)
    race.do(host, "start")
    person = visit()
    person.take_over(guest)
    person.page.goto(f"/g/{race.board(guest)}")
    person.guess("crane")

    board, person.page = person.page, person.context.new_page()
    person.page.goto("/accounts/login/")
    person.fill_in("Sign in", login=name, password=PASSWORD)
    person.page.wait_for_url(lambda url: "/accounts/" not in url)
    other_tab, person.page = person.page, board
    race.play(ben, "clerk")
    person.sees("1 of 2 solved")
    person.guess("moist")
    assert race.standings(account, "guesses") == [("Ben", 1), ("Cy", 2)]

    other_tab.goto("/accounts/logout/")
    person.page.goto(race.page)
    person.sees("Go to your board")
    other_tab.get_by_role("button", name="Sign out").click()
    person.sees("Join the race")


def test_a_board_says_when_it_gets_no_answer_and_when_signing_in_has_replaced_it(visit, server):
    host, account, guest = (RemotePlayer(server.url) for _ in range(3))
    race = Race(host, account, guest, RemotePlayer(server.url), word="clerk")
    sign_up(account, f"ben_{race.code}")
    race.do(host, "start")
    race.play(account, "clerk")
    person = visit(script=NO_SOCKETS)
    person.take_over(guest)
    person.page.goto(f"/g/{race.board(guest)}")
    person.sees("1 of 3 solved")
    person.page.route("**/api/races/*", lambda route: route.abort())
    expect(person("#race-solved")).to_have_text("No answer")
    sign_in(guest, f"ben_{race.code}")
    person.take_over(guest)
    person.page.unroute("**/api/races/*")
    person.is_told("Game cancelled")
    # A poll that crosses the sign-in is refused with 503, and tried again.
    person.errors[:] = [error for error in person.errors if "status of 503" not in error]
