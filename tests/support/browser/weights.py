"""Pages to weigh, and the scales. Each scene sets its page up, and returns the address."""

from tests.support.accounts import sign_up, unused_name
from tests.support.browser.person import Person
from tests.support.players import Match, RemotePlayer

# The bytes that a page may weigh beyond its English.
MOST_FOR_A_LANGUAGE = 25_000


def _sign_up(player):
    sign_up(player, unused_name("weighed"))


def _join_a_race(me, friend):
    race = friend.post("/api/races", {"nickname": "Host"}).json()["code"]
    me.post(f"/api/races/{race}/join", {"nickname": "Racer"}).raise_for_status()
    return race


def an_invite(me, friend):
    return "/g/" + friend.create()["code"]


def rated_and_timed(me, friend):
    _sign_up(me), _sign_up(friend)
    return "/g/" + Match(me, friend, rated=True, rules="colours", clock={"seconds": 600}).code


def a_slow_game(me, friend):
    return "/g/" + Match(me, friend, days=3).code


def practice(me, friend):
    _sign_up(me)
    return "/g/" + me.create("computer", par="auto")["code"]


def the_lesson(me, friend):
    return me.submit("/learn", {}).headers["Location"]


def daily_colours(me, friend):
    return "/g/" + me.post("/api/daily", {"rules": "colours"}).json()["code"]


def a_game_in_a_race(me, friend):
    race = _join_a_race(me, friend)
    friend.post(f"/api/races/{race}/start", {}).raise_for_status()
    return "/g/" + me.get(f"/api/races/{race}").json()["game"]


def a_lobby_of_a_race(me, friend):
    return f"/race/{_join_a_race(me, friend)}"


def a_profile(me, friend):
    _sign_up(me)
    Match(me, friend).finish()
    return "/profile"


def _at(path):
    return lambda me, friend: path


PAGES = {
    "An invite": an_invite,
    "A rated, timed game": rated_and_timed,
    "A slow game": a_slow_game,
    "Practice": practice,
    "The lesson": the_lesson,
    "A game of Daily Colours": daily_colours,
    "A game in a race": a_game_in_a_race,
    "Home": _at("/"),
    "How to play": _at("/how-to-play"),
    "The daily's page": _at("/daily"),
    "A profile": a_profile,
    "Sign in": _at("/accounts/login/"),
    "A race's page": a_lobby_of_a_race,
    "Offline": _at("/offline"),
}


def set_up(page, url):
    """The page's address, and its visitor's cookies."""
    me = RemotePlayer(url)
    path = PAGES[page](me, RemotePlayer(url))
    return path, [{"name": k, "value": v, "url": url} for k, v in me.client.cookies.items()]


def weigh(browser, url, path, cookies, language="en"):
    """Each address that the page fetches with an empty cache, and the bytes of its body as sent."""
    person, received = Person(browser, url, language=language), []
    person.context.add_cookies(cookies)
    person.page.on("requestfinished", received.append)
    assert person.page.goto(path, wait_until="networkidle").ok
    if path.startswith("/g/"):
        person("#room").wait_for()
    # A file that is asked for twice comes from the cache, and Chromium gives it a negative size.
    fetched = [(one.url, max(0, one.sizes()["responseBodySize"])) for one in received[:]]
    assert person.close() == []
    return fetched
