"""What the room says when something is amiss."""

from datetime import UTC, datetime, timedelta
from functools import partial

from playwright.sync_api import expect

from tests.support.players import RemotePlayer
from tests.support.server import Server
from tests.support.services import wait_until

FULL = """Storage.prototype.setItem = function (key) {
    if (key.includes("notes:")) throw new DOMException("", "QuotaExceededError");
}"""
BLOCKED = """Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })"""
# Audio as Safari has it: asleep until it is resumed during a gesture.
SAFARI_AUDIO = """window.notes = 0;
    window.audioState = "suspended";
    const waiting = [];
    Object.defineProperty(AudioContext.prototype, "state", { get: () => audioState });
    AudioContext.prototype.resume = () => new Promise((resolve) => {
        waiting.push(resolve);
        if (!["touchend", "keydown"].includes(window.event?.type)) return;
        audioState = "running";
        for (const wake of waiting.splice(0)) wake();
    });
    OscillatorNode.prototype.start = () => (notes += audioState === "running" ? 1 : 100);
    OscillatorNode.prototype.stop = () => {};
    if (location.host) localStorage["wordgame:settings"] = JSON.stringify({ sound: true });"""


def test_notes_that_cannot_be_kept_get_one_notice(visit):
    person = visit(script=FULL)
    person.start_pass_and_play()
    notice = person(".notice")
    lost = notice.filter(has_text="your notes will be lost")
    expect(lost).to_have_count(0)
    person.type("cr")
    expect(lost).to_be_visible()
    person.click("OK")
    person.type("a")
    expect(lost).to_have_count(0)

    person.context.add_init_script(BLOCKED)
    person.reload("cover")
    person.uncover()
    expect(lost).to_be_visible()


def test_the_turn_sound_wakes_at_a_tap_and_is_never_late(duel):
    person = duel(touch=True, script=SAFARI_AUDIO)
    person.page.clock.install()

    def notes_at_the_next_turn(word, audio_state=None):
        person.guess(word)
        if audio_state:
            person.page.evaluate("state => audioState = state", audio_state)
        person.set_hidden(True)
        person.friend_replies()
        person.is_told("Your turn")
        person.set_hidden(False)
        return person.page.evaluate("notes")

    assert notes_at_the_next_turn("crane") == 2
    assert notes_at_the_next_turn("moist", "interrupted") == 2
    person.page.clock.fast_forward(2000)
    person("#headline").tap()
    assert person.page.evaluate("[audioState, notes]") == ["running", 2]


def test_a_friend_calls_off_a_game_that_the_host_never_saw_begin(visit, tmp_path):
    with Server(tmp_path, WORDGAME_CLAIM_AWAY_SECONDS="2") as server:
        host, friend = RemotePlayer(server.url), visit(server.url)
        server.set_clock(datetime.now(UTC) - timedelta(hours=2))
        code = host.create()["code"]
        host.lock(code, "plumb")
        server.set_clock(None)
        friend.page.goto(f"/g/{code}")
        friend.is_on("choose")
        friend.enter("clerk")
        friend.sees("has not seen the game begin")

        # If the server took the jump for downtime, no clock runs until its next heartbeat.
        view = partial(friend.page.request.get, f"/api/games/{code}")
        wait_until(lambda: view().json()["cancellable_at"], "the heartbeat")
        friend.reload()
        friend.click("Keep waiting")
        friend.click("Call it off")
        friend.sees("nobody loses")

        hosts = {
            "name": "sessionid",
            "value": host.client.cookies["sessionid"],
            "url": server.url,
        }
        friend.context.add_cookies([hosts])
        friend.reload("result")
        friend.sees("called off before you saw it begin")


def test_a_suspension_is_not_called_leaving(duel, server):
    person = duel()
    server.shell(
        "from games.lifecycle import forfeit_online_games, rules;"
        f"seat = Seat.objects.get(game__code='{person.code}', index=1);"
        "forfeit_online_games(seat.player, rules.Reason.SUSPENDED)"
    )
    person.reload("result")
    person.sees("You were suspended.")
    expect(person("#rematch")).to_be_hidden()


def test_a_friend_hears_that_the_hosts_tab_is_in_the_background(visit, server):
    host, friend = RemotePlayer(server.url), visit()
    code = host.create()["code"]
    host.lock(code, "plumb")
    with host.socket(f"{code}?hidden"):
        friend.page.clock.install()
        friend.page.goto(f"/g/{code}")
        friend.is_on("choose")
        friend.enter("clerk")
        friend.sees("Live")
        unseen = friend(".notice").filter(has_text="has not seen the game begin")
        expect(unseen).to_have_count(0)
        friend.page.clock.fast_forward(16_000)
        expect(unseen).to_be_visible()
        host.view(code)
        friend.page.clock.fast_forward(11_000)
        expect(unseen).to_have_count(0)
