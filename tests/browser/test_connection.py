"""Lost replies, dead sockets, restarts and vanished opponents."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.players import Match, RemotePlayer
from tests.support.server import Server
from tests.support.services import wait_until


def test_a_lost_reply_is_one_row_one_turn_and_no_error(duel, relay):
    person = duel(relay.url)
    person.sees("Live")
    relay.mute_websockets()
    person.guess("crane")
    person.is_told("Their turn")
    person.has_draft("")
    expect(person("#toast")).to_be_empty()
    assert len(person.friend.view(person.code)["opponent"]["guesses"]) == 1


def test_an_idle_page_asks_nothing_until_its_socket_dies_silently(duel, relay):
    count_frames = """
        window.sent = 0;
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { window.sent++; send.call(this, text); };
    """
    person = duel(relay.url, script=count_frames)
    person.sees("Live")
    person.guess("crane")
    person.is_told("Their turn")
    requests, frames = [], person.page.evaluate("sent")
    person.page.on("request", lambda request: requests.append(request.url))
    person.page.wait_for_timeout(14_000)  # Longer than it would put up with silence.
    assert (requests, person.page.evaluate("sent")) == ([], frames)

    relay.mute_websockets()
    person.friend_replies()
    expect(person("#headline")).to_have_text("Your turn", timeout=25_000)


def test_a_timed_game_is_polled_while_its_socket_is_slow_to_open(visit, server, relay):
    person, me, friend = visit(relay.url), RemotePlayer(server.url), RemotePlayer(server.url)
    match = Match(me, friend, clock={"seconds": 600})
    open_as(person, match.second, match.code)
    person.sees("Live")
    person.page.evaluate("window.WebSocket = class { static CONNECTING = 0; readyState = 0 }; 0")
    relay.cut()
    relay.restore()
    expect(person("#connection")).not_to_have_text("Live")
    match.first.guess(match.code, "crane")
    expect(person("#headline")).to_have_text("Your turn", timeout=25_000)


def test_a_guess_made_during_a_restart_goes_through_with_no_error(visit, tmp_path):
    with Server(tmp_path) as server:
        person = visit(server.url).duel_with(RemotePlayer(server.url), "clerk")
        person.sees("Live")
        server.process.terminate()
        server.process.wait()
        person.type("crane\n")
        person.sees("Not sent yet")
        person.sees("Game down")
        server.start()
        person.is_told("Their turn")
        expect(person("#toast")).to_be_empty()


def test_a_page_goes_back_with_a_restored_database(duel, server, relay):
    person = duel(relay.url)

    def lose_a_guess():
        person.sees("Live")
        person.guess("crane")
        person.is_told("Their turn")
        server.shell(
            f"Guess.objects.filter(seat__game__code='{person.code}', word='crane').delete();"
            f"game = Game.objects.filter(code='{person.code}');"
            "game.update(version=game.get().version - 1)"
        )

    lose_a_guess()
    person.set_hidden(False)  # It asks over HTTP.
    person.is_told("Your turn")

    lose_a_guess()
    person.page.route(f"**/api/games/{person.code}*", lambda route: route.abort())
    relay.cut()  # Now only its next socket can tell it.
    relay.restore()
    expect(person("#headline")).to_have_text("Your turn", timeout=25_000)


def test_a_page_with_one_socket_too_many_says_so_and_the_game_goes_on(visit, server, settings):
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    with ExitStack() as tabs:
        others = [match.first.listen("/ws/inbox", wait=False) for _ in range(settings.MOST_SOCKETS)]
        for inbox in [tabs.enter_context(other) for other in others]:
            inbox.until("inbox")
        person = open_as(visit(), match.first, match.code)
        person.sees("Too many game tabs")
        person.type("crane\n")
        person.is_told("Their turn")
        person.page.clock.install()
        person.page.goto("/")
        person.sees("Too many game tabs")

    def is_let_in():
        person.page.clock.fast_forward(31_000)
        person.page.wait_for_timeout(500)
        return person("#inbox-limit").is_hidden()

    wait_until(is_let_in, "a closed socket's place")


def test_a_hidden_tab_whose_socket_died_silently_refetches_on_return(duel, relay):
    # With its timers stopped, only becoming visible can make the page ask.
    person = duel(relay.url, script="window.setInterval = () => 0")
    person.sees("Live")
    person.guess("crane")
    person.set_hidden(True)
    relay.mute_websockets()
    person.friend_replies()
    person.is_told("Their turn")
    with person.page.expect_response(f"**/api/games/{person.code}", timeout=4000):
        person.set_hidden(False)
    person.is_told("Your turn")


def test_a_guess_that_cannot_be_sent_goes_later_unless_it_was_typed_ahead(duel, relay):
    person = duel(relay.url)
    relay.cut()
    person.enter("crane")
    person.sees("Your guess is not sent yet")
    person.has_draft("crane")
    relay.restore()
    person.is_told("Their turn")

    person.context.set_offline(True)
    person.enter("moist")
    expect(person("#toast")).to_contain_text("try again")
    person.friend_replies()
    person.context.set_offline(False)
    person.is_told("Your turn")
    person.has_draft("moist")
    expect(person(".notice")).to_have_count(0)


def test_a_restart_mid_game_and_then_a_real_absence(visit, tmp_path):
    with Server(tmp_path, WORDGAME_CLAIM_AWAY_SECONDS="4") as server:
        person = visit(server.url).duel_with(RemotePlayer(server.url), "clerk")
        person.play("crane")
        person.guess("moist")
        person.type("cl")
        server.kill()
        person.sees("No answer")
        server.start()
        person.friend_replies()
        person.is_told("Your turn")
        person.has_draft("cl")

        person.guess("ass")
        expect(person.button("Keep waiting")).to_be_visible(timeout=60_000)
        person.sees("is away")
        person.click("Keep waiting")
        person.click("Claim the win")
        person.has_won()


def test_an_idle_player_is_warned(visit, tmp_path):
    with Server(tmp_path, WORDGAME_CLAIM_IDLE_SECONDS="170") as server:
        person = visit(server.url).duel_with(RemotePlayer(server.url), "clerk")
        person.sees("Still there? Guess within 2 minutes")


def test_no_clock_starts_against_a_host_whose_tab_is_in_the_background(visit, server, relay):
    host, friend = visit(relay.url), RemotePlayer(server.url)
    code = host.start("Challenge a Friend")
    host.enter("plumb")
    host.set_hidden(True)
    if friend.lock(code, "clerk")["your_turn"]:
        friend.guess(code, "crane")
    host.is_told("Your turn")
    relay.cut()
    host.sees("No answer")
    relay.restore()
    host.sees("Live")
    assert friend.view(code)["claimable_at"] is None
    host.set_hidden(False)
    wait_until(lambda: friend.view(code)["claimable_at"], "the clock to start")


def test_an_invitee_who_loses_the_seat_is_told(visit, server):
    code = RemotePlayer(server.url).create()["code"]
    slow = visit()
    slow.page.goto(f"/g/{code}")
    slow.is_on("choose")
    RemotePlayer(server.url).lock(code, "crane")
    slow.type("plumb\n")
    slow.sees("This room is full")
