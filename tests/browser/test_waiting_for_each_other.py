"""Two friends before a game begins: whoever is awaited is called, and whoever waits is told."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import Match, RemotePlayer


def test_a_hidden_host_is_called_to_choose_and_when_the_friend_moves_first(visit, server):
    person, host, friend = visit(), RemotePlayer(server.url), RemotePlayer(server.url)
    code = host.create()["code"]
    server.shell(f"Game.objects.filter(code='{code}').update(starter=1)")
    person.take_over(host)
    person.page.goto(f"/g/{code}")
    person.is_on("choose")
    person.set_hidden(True)
    friend.lock(code, "clerk")
    expect(person.page).to_have_title("● Choose your word · The Word Game")

    code = host.create()["code"]
    server.shell(f"Game.objects.filter(code='{code}').update(starter=1)")
    host.lock(code, "plumb")
    # From the start, or the friend's word could reach the server before the news that it is hidden.
    person.page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    person.page.goto(f"/g/{code}")
    person.is_on("wait")
    assert friend.lock(code, "clerk")["your_turn"]
    expect(person.page).to_have_title("● The game has begun · The Word Game")


def test_whoever_asks_for_a_rematch_is_told_of_a_no_and_of_a_friend_who_has_gone(visit, server):
    person, host, friend = visit(), RemotePlayer(server.url), RemotePlayer(server.url)
    game, name = Match(host, friend), friend.me()["name"]
    game.finish()
    person.take_over(host)
    rematch = host.do(game.code, "rematch")["rematch"]["code"]
    person.page.goto(f"/g/{game.code}")
    person.sees("Go to the rematch")
    friend.do(rematch, "cancel")
    person.sees(f"{name} said no to the rematch.")

    server.set_clock(datetime.now(UTC) + timedelta(seconds=30))
    person.click("Rematch")
    person.sees(f"{name} is away, and has not answered.")
    friend.do(person.code, "cancel")
    person.is_told("No rematch")
    person.sees(f"{name} said no to the rematch.")
