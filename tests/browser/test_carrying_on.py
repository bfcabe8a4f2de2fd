"""What comes along when a player leaves a board, or a device, and comes back."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as, open_practice
from tests.support.browser.person import PASS_AND_PLAY
from tests.support.players import RemotePlayer


def test_letters_typed_on_an_invite_outlast_choosing_a_name(visit, server):
    person = visit()
    person.page.goto(f"/g/{RemotePlayer(server.url).create()['code']}")
    person.is_on("choose")
    person.type("plu")
    person.follow("Choose a name")
    person.fill_in("Use this name", name="Robin")
    person.is_on("choose")
    person.has_draft("plu")
    person.enter("mb")
    person.sees("Your word is PLUMB.")
    assert person.page.evaluate("sessionStorage.length") == 0

    person.start(PASS_AND_PLAY)
    person.type("cle")
    person.has_draft("•••")
    assert person.page.evaluate("sessionStorage.length") == 0


def test_a_board_left_in_front_catches_up_when_its_player_is_back(visit):
    person = visit()
    person.page.clock.install()
    phone = open_practice(person, mode="solo", rules="counts")
    phone.guess(person.code, "xylyl")
    person.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(person("#my-guesses li")).to_have_count(1)

    phone.do(person.code, "leave")
    person.page.clock.fast_forward("01:00")
    person.page.mouse.move(20, 200)
    person.is_on("result")


def test_a_retry_with_another_secret_says_so_and_leaves_the_notes_behind(visit, server):
    person = visit()
    player = open_practice(person, mode="solo", rules="counts")
    code = person.code
    server.shell(f"Seat.objects.filter(game__code='{code}', index=1).update(secret='flump')")
    person.guess("crane")
    person.highlight("f")
    person.guess("flump")
    retry = player.post(f"/api/games/{code}/retry", {"guess": 2}).json()
    open_as(person, player, retry["code"]).sees("The secret has changed.")
    assert person.marks(".key[data-key=f]") == [""]
    person.guess("xylyl")
    expect(person(".notice")).to_have_count(0)
