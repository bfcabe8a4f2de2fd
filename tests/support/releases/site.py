"""The site that is recorded: what its players do on the release's own server."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.support.accounts import sign_up
from tests.support.browser.person import Person
from tests.support.browser.pushing import deliver, subscriber
from tests.support.groups import Club, Race
from tests.support.players import Match, RemotePlayer
from tests.support.releases.program import MOMENT
from tests.support.seeks import QuickMatch, pair, seek

PEOPLE = "ada ben mod guest cyd dee eli fay gus".split()
HOUR = {"seconds": 3600, "increment": 5}
ALERT = {"title": "Seen before", "body": "", "tag": "old", "id": "shown-once", "url": "/"}
READ_CACHE = """async () => {
    const cache = await caches.open("alerts");
    const read = async (key) => [new URL(key.url).pathname, await (await cache.match(key)).text()];
    return Object.fromEntries(await Promise.all((await cache.keys()).map(read)));
}"""


class Site:
    def __init__(self, server):
        self.server = server
        self.people = {name: RemotePlayer(server.url) for name in PEOPLE}
        self.games, self.groups, self.storage = {}, {}, {}

    def cast(self, names):
        return [self.people[name] for name in names.split()]

    def secret(self, code):
        return self.server.shell(f"print(Seat.objects.get(game__code='{code}', index=1).secret)")

    def start(self, label, player, path, **body):
        view = player.post(path, body).json()
        code = self.games[label] = view["code"]
        while "lock" in view["can"]:
            view = player.lock(code, "xylyl")
        player.guess(code, "aalii")
        return code

    def win(self, label, player, path, **body):
        code = self.start(label, player, path, **body)
        assert player.guess(code, self.secret(code))["result"]["winner"] == "you"

    def match(self, label, host, friend, **options):
        match = Match(host, friend, **options)
        self.games[label] = match.code
        match.first.guess(match.code, "crane")
        match.second.guess(match.code, "moist")
        return match

    def turn_of(self, label, host, friend, **options):
        """The code of a match in which the host is to move. The friend's word is CLERK."""
        match = self.match(label, host, friend, **options)
        if match.first is friend:
            friend.guess(match.code, "vivid")
        return match.code

    def judge(self, report, **decision):
        form = {"why": "Keep it friendly", "hours": "168", "seen": 0} | decision
        reply = self.people["mod"].submit(f"/admin/chat/report/{report}/change/", form)
        assert reply.status_code == 302


def classic_games(site):
    ada, ben, mod, guest = site.cast("ada ben mod guest")
    for days_ago in (3, 2, 1):
        site.server.set_clock(MOMENT - timedelta(days=days_ago))
        if days_ago == 3:
            for name in ("ada", "ben", "mod"):
                sign_up(site.people[name], name)
            site.match("expired", ada, ben)
        site.win(f"daily, {days_ago} days ago", ada, "/api/daily")
        site.win(f"colours, {days_ago} days ago", ada, "/api/daily", rules="colours")
    site.win("guest's daily", guest, "/api/daily")
    ada.get("/daily")

    site.server.set_clock(MOMENT)
    site.server.run("appoint_moderator", "mod")
    site.start("daily in play", ada, "/api/daily")
    site.start("colours in play", ada, "/api/daily", rules="colours")
    site.win("archive", ada, "/api/daily", date="2026-01-01")
    for mode in ("computer", "local", "solo"):
        site.win(f"{mode} finished", guest, "/api/games", mode=mode, level=3)
        site.start(f"{mode} in play", guest, "/api/games", mode=mode, level=3)
    site.start("colour duel in play", ben, "/api/games", mode="computer", rules="colours")
    site.games["cancelled"] = ben.do(ben.create()["code"], "cancel")["code"]
    site.games["invite"] = ben.lock(ben.create()["code"], "plumb")["code"]
    ben.do(site.match("left", ben, guest).code, "leave")

    match = site.match("online finished", ada, ben)
    ada.say(match.code, "héllo 🎲 ' \" <b>")
    ben.say(match.code, "you are hopeless")
    match.finish()
    ben.do(match.code, "kudos")
    site.games["rematch"] = ben.do(match.code, "rematch")["rematch"]["code"]
    line = ada.get(f"/api/games/{match.code}/messages").json()["messages"][-1]["id"]
    ada.do(match.code, "report", reason="Rude", message=line)
    site.judge(1, action="mute", lines=line)

    match = site.match("online in play", ada, guest)
    ada.say(match.code, "good luck")
    ada.do(match.code, "report", reason="Slow")
    site.judge(2, action="warn")
    guest.do(match.code, "report", reason="Still open")
    guest.do(site.games["left"], "block")
    mod.get("/")


def club_weeks(site):
    """Two final weeks, with different winners. One member leaves in the second."""
    cyd, dee, eli, fay = site.cast("cyd dee eli fay")
    for name in ("cyd", "dee"):
        sign_up(site.people[name], name)
    eli.client.cookies.set("utc_offset", "-420", domain="127.0.0.1")
    club = site.groups["club"] = Club(cyd, dee, eli, fay)
    club.do(eli, "nickname", nickname="Élise O’Neil")
    club.do(dee, "nickname", nickname="דנה")
    for days_ago, names in {
        16: "cyd dee fay",
        15: "fay eli",
        14: "fay cyd",
        9: "dee",
        8: "dee eli",
    }.items():
        site.server.set_clock(MOMENT - timedelta(days=days_ago))
        for name in names.split():
            site.win(f"{name}'s daily, {days_ago} days ago", site.people[name], "/api/daily")
        site.win(f"club colours, {days_ago} days ago", cyd, "/api/daily", rules="colours")
    club.do(fay, "leave")


def options_and_slow_games(site):
    cyd, dee, eli, fay, gus = site.cast("cyd dee eli fay gus")
    games = site.games
    site.win("club's daily today", dee, "/api/daily")
    eli.post("/api/me/name", {"name": "Élise"})
    dee.post("/api/me/challengers", {"challengers": "accounts"})

    match = site.match("draw", cyd, dee, rated=True)
    match.finish()
    match.second.guess(match.code, match.first_secret)
    code = site.turn_of("rated", cyd, dee, rated=True)
    if not cyd.guess(code, "clerk")["result"]:
        dee.guess(code, "fudge")
    games["kept solving"] = dee.do(code, "keep_solving")["continuation"]["code"]
    dee.do(code, "report", kind="solver")
    games["retry"] = cyd.post(f"/api/games/{code}/retry", {"guess": 2}).json()["code"]
    site.win("even match", cyd, "/api/games", mode="computer", par=12)
    hinted = site.start("hints in play", cyd, "/api/games", mode="solo", rules="counts")
    for _ in range(2):
        cyd.do(hinted, "hint")
    games["lesson"] = cyd.submit("/learn", {}).headers["Location"].rpartition("/")[2]

    dee.guess(site.turn_of("lost", dee, cyd), "clerk")
    cyd.guess(site.turn_of("slow in play", cyd, eli, days=3), "fudge")
    site.turn_of("slow, waiting", cyd, dee, days=1)
    games["slow invite"] = eli.lock(eli.create(days=7)["code"], "plumb")["code"]
    games["declined"] = cyd.do(dee.create(days=1, opponent="cyd")["code"], "cancel")["code"]
    games["walk-out"] = gus.do(pair(fay, gus), "cancel")["code"]


def due_alerts(site, device):
    """Its push service is failing, so each alert is still to be sent."""
    cyd, dee, eli = site.cast("cyd dee eli")
    device.subscribe(eli, zone="America/Los_Angeles").answers = [503] * 1000
    wanted = dict.fromkeys("challenge turn deadline result streak quiet".split(), "on")
    eli.submit("/alerts", wanted | {"quiet_from": "20:00", "quiet_until": "21:00"})
    site.turn_of("slow turn", eli, dee, days=7)
    club = site.groups["club"]
    site.games["club challenge"] = club.do(cyd, "challenge", member=club.id_of(eli))["code"]
    cyd.lock(site.games["club challenge"], "plumb")
    site.games["challenge"] = dee.lock(dee.create(days=3, opponent="cyd")["code"], "plumb")["code"]
    site.games["unseen result"] = dee.do(Match(dee, eli, days=1).code, "leave")["code"]


def running_clocks(site):
    cyd, dee, eli, fay, gus = site.cast("cyd dee eli fay gus")
    club = site.groups["club"]
    race = site.groups["race"] = Race(
        cyd, dee, eli, rules="counts", seconds=3600, word="plumb", club=club.code
    )
    race.do(cyd, "start")
    for misses, player in enumerate((dee, eli)):
        site.games[f"round 1, board {misses + 1}"] = race.play(player, "plumb", misses=misses)[
            "code"
        ]
    race.do(cyd, "next", word="clerk")
    site.games["sealed board"] = race.play(dee, "clerk", misses=2)["code"]
    site.games["board in play"] = race.play(eli, misses=1)["code"]

    site.turn_of("timed in play", cyd, dee, clock=HOUR, rated=True)
    match = QuickMatch(fay, site.people["mod"])
    site.games["quick match"] = match.code
    for player in (match.first, match.second):
        player.do(match.code, "free_text")
    seek(gus, rules="colours")


def browser_of(site, browser, name, **options):
    person = Person(browser, site.server.url, **options)
    person.context.clock.set_system_time(MOMENT)
    person.take_over(site.people[name])
    return person


def guest_browses(site, browser):
    """Notes, settings and a practice result."""
    person = browser_of(site, browser, "guest")
    person.page.goto(f"/g/{site.games['computer finished']}")
    person.is_on("result")
    person.page.goto(f"/g/{site.games['online in play']}")
    person.click("OK")
    person("#chat-toggle").click()
    person.sees("good luck")
    person.page.goto(f"/g/{site.games['computer in play']}")
    person.is_on("play")
    person.highlight("qz")
    person.type("sta")
    person.click("Settings")
    person("#settings [value=dark]").check()
    person("#setting-sound").check()
    person.page.goto(f"/g/{site.games['online in play']}")
    person.is_on("play")
    person.tile(0, 0).click()
    site.storage["localStorage"] = person.page.evaluate("({ ...localStorage })")
    person.close()


def account_browses(site, browser, device):
    """Options, the guided game, alerts, and a note and a line that the server has yet to get."""
    person = subscriber(lambda **options: browser_of(site, browser, "cyd", **options), device)
    device.site_key = site.people["cyd"].get("/api/push").json()["key"]
    person.start("Challenge a Friend")
    person.click("Invite first")
    person.choose_options("Equal turns", time="3")
    person.click("Settings")
    person("#setting-face-down").check()
    person("#settings [value=classic]").check()
    person.page.goto(f"/g/{site.games['lost']}")
    person.click("Turn it over")
    person.page.goto(f"/g/{site.games['lesson']}")
    person.guess("chart")
    person.click("All five")
    person.page.goto(f"/g/{site.games['slow, waiting']}")
    person.guess("fudge")
    person.click("Not now")
    person.page.goto("/alerts")
    with person.page.expect_response(lambda reply: reply.request.method == "POST"):
        person("#push-switch").click()
    person.page.wait_for_function("() => localStorage['wordgame:push']")
    deliver(person, ALERT)

    person.page.goto(f"/g/{site.games['slow in play']}")
    person.is_on("play")
    with person.page.expect_response(lambda reply: reply.request.method == "POST"):
        person.highlight("q")
    person.page.wait_for_timeout(3000)
    person.context.route("**/api/**", lambda route: route.abort())
    person.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    person.highlight("z")
    person("#chat-toggle").click()
    person.say("see you tomorrow")
    expect(person("[data-stage=pending]")).to_have_count(1)
    kept = person.page.evaluate("({ ...localStorage })")
    site.storage["account"] = {"localStorage": kept, "alerts": person.page.evaluate(READ_CACHE)}
    person.close()
