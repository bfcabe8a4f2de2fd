"""A program that uses every route, command and frame that each release documented.

Nothing that is left in its replies depends on chance, so they can be compared with the release's.
"""

from datetime import UTC, datetime
from functools import partial

from tests.support.accounts import sign_up
from tests.support.groups import Club, Race
from tests.support.players import Match, RemotePlayer
from tests.support.push import Device
from tests.support.seeks import QuickMatch, after_waiting, seek_socket

MOMENT = datetime(2026, 6, 10, 12, tzinfo=UTC)
# Never contacted: the program cancels its subscription before any alert is due.
PUSH_HOST = "127.0.0.1:1"
# Of these fields, only the type is compared.
BY_CHANCE = set(
    """
    code name seat id as_of now expires_at claimable_at message word words definitions
    begin_by cancellable_at deadline_at due_at definition_sources waited
    """.split()
)


def steady(reply, name="", loose=BY_CHANCE):
    if name in loose:
        return type(reply).__name__
    if isinstance(reply, dict):
        return {
            key: value if name == "error" and key == "code" else steady(value, key, loose)
            for key, value in reply.items()
        }
    return [steady(item, "", loose) for item in reply] if isinstance(reply, list) else reply


def but(names):
    """Like `steady`, with these fields left to chance too."""
    return partial(steady, loose=BY_CHANCE | set(names.split()))


def outline(reply):
    """For a reply that follows from a dealt word: its fields, and not their values."""
    return {name: {} for name in reply}


class Replies(dict):
    def __call__(self, label, response, shape=steady):
        assert label not in self
        self[label] = {"status": response.status_code, "body": shape(response.json())}
        return response.json()

    def frames(self, frames, shape=steady):
        self.update({f"frame: {label}": shape(frame) for label, frame in frames.items()})


def classic_game(server, keep):
    ada, ben, eve = (RemotePlayer(server.url) for _ in range(3))
    keep("nobody's record", ada.get("/api/me"))
    keep("a new guest", ada.post("/api/players", {}))
    keep("a random word", ada.get("/api/words/random"))
    for mode in ("online", "computer", "local", "solo"):
        keep(f"a new {mode} game", ada.post("/api/games", {"mode": mode}))
    keep("options", ada.post("/api/games", {"mode": "computer", "level": 3, "rules": "colours"}))
    keep("hard mode", ada.post("/api/games", {"mode": "solo", "hard": True}))
    keep("a bad option", ada.post("/api/games", {"mode": "computer", "level": 4}))
    keep("a cancelled game", ada.attempt(ada.create()["code"], "cancel"))
    for label in ("a new daily", "the same daily"):
        keep(label, ada.post("/api/daily", {"rules": "colours"}))
    keep("the archive", ada.post("/api/daily", {"rules": "colours", "date": "2026-01-01"}))
    keep("the daily duel", ada.post("/api/daily", {}), lambda view: steady(view["daily"]))
    keep("a day to come", ada.post("/api/daily", {"date": "2099-01-01"}))

    code = ada.create("computer")["code"]
    ada.lock(code, "xylyl")
    guess = ada.attempt(code, "guess", word="aalii", number=1)
    keep("the computer's answer", guess, lambda view: outline(view["opponent"]["guesses"][0]))

    code = ada.create("local")["code"]
    for seat, word in enumerate(("plumb", "plumb")):
        view = ada.do(code, "lock", word=word, seat=seat)
    won = ada.attempt(code, "guess", word="plumb", number=1, seat=view["you"]["seat"])
    keep("Pass & Play", won, lambda view: steady(view["result"]))

    # With one word for both, it does not matter who starts.
    match = Match(RemotePlayer(server.url), ben, words=("plumb", "plumb"))
    first, second, code = match.first, match.second, match.code
    keep("a full room", eve.get(f"/api/games/{code}"))
    keep("no such room", eve.get("/api/games/XXXXXXXX"))
    with first.socket(code) as mover, second.socket(f"{code}?hidden") as waiter:
        frames = {"greeting": mover.next(), "hidden greeting": waiter.next()}
        frames["pong"] = waiter.ask("ping", hidden=False)
        frames["error"] = waiter.ask("guess", word="crane", number=1)
        frames["answer"] = mover.ask("guess", word=" Baker ", number=1)
        frames["broadcast"] = waiter.until("state")
        for number, text in enumerate(("hello", "again")):
            mover.send("chat", text=text, key=f"key-{number}")
            frames[f"chat {number}"] = waiter.until("chat")
    with second.socket(code) as waiter:
        frames["chat on connecting"] = waiter.until("chat")
    for label in ("greeting", "hidden greeting"):  # These depend on whether the host starts.
        view = frames[label]["view"]
        del view["cancellable_at"], view["you"]["arrived"], view["opponent"]["arrived"]
    keep.frames(frames)

    for label, fields in {
        "short": {"word": "ab", "number": 1},
        "unknown": {"word": "zzzzz", "number": 1},
        "out of step": {"word": "crane", "number": 2},
    }.items():
        keep(f"a guess that is {label}", second.attempt(code, "guess", **fields))
    keep("an early claim", first.attempt(code, "claim"))
    keep("an early review", first.get(f"/api/games/{code}/review"))
    line = second.get(f"/api/games/{code}/messages").json()["messages"][0]["id"]
    keep("report", second.attempt(code, "report", reason="rude", message=line, key="k"))
    for switch in ("mute", "block", "chat_off"):
        second.do(code, switch)
        keep(f"chat after {switch}", second.get(f"/api/games/{code}/messages"))
        second.do(code, switch, on=False)
    for label in ("a win", "the win sent again"):
        keep(label, second.attempt(code, "guess", word="plumb", number=1))
    keep("kudos", first.attempt(code, "kudos"))
    review = first.get(f"/api/games/{code}/review")
    keep("a review", review, lambda sides: outline(sides["opponent"]))
    keep("a reviewed guess", review, lambda sides: outline(sides["you"]["guesses"][0]))
    keep("the winner's record", second.get("/api/me"))
    code = keep("rematch", first.attempt(code, "rematch"))["rematch"]["code"]
    first.lock(code, "clerk")
    second.lock(code, "clerk")
    keep("leave", first.attempt(code, "leave"))


def practice(server, keep):
    ada = RemotePlayer(server.url)
    keep("the time", ada.get("/api/time"))
    keep("a guest's name", ada.post("/api/me/name", {"name": "Ada"}), dict)
    for par in (12, "auto", 7):
        keep(f"par {par}", ada.post("/api/games", {"mode": "computer", "par": par}))
    keep("badges seen", ada.post("/api/badges/seen", {"names": []}))

    solo = keep("solo counts", ada.post("/api/games", {"mode": "solo", "rules": "counts"}))
    code = solo["code"]
    server.shell(f"Seat.objects.filter(game__code='{code}', index=1).update(secret='clerk')")
    for word in ("banjo", "baker"):
        ada.guess(code, word)
    for letter in "KBZ":
        keep(f"why {letter}", ada.get(f"/api/games/{code}/why/{letter}"), but("text"))
    for number in (1, 1, 2, 3):
        hinted = ada.attempt(code, "hint", number=number)
    keep("three hints", hinted, but("text"))

    notes, pad = f"/api/games/{code}/notes", {"noted": ["k"], "crossed": ["s"], "typed": "cle"}
    keep("no notes", ada.get(notes))
    for label in ("notes", "stale notes"):
        keep(label, ada.post(notes, {"pad": pad, "revision": 0, "device": "phone"}))
    ada.guess(code, "clerk")
    record = ada.get("/api/practice")
    keep("the practice record", record, lambda it: [it["total"], *it["games"].values()])
    review = ada.get(f"/api/games/{code}/review")
    keep("a solo review", review, lambda it: outline(it["you"]))
    keep("a solo review's guess", review, lambda it: outline(it["you"]["guesses"][0]))
    keep("retry", ada.post(f"/api/games/{code}/retry", {"guess": 2}))
    keep("the download", ada.get("/profile/export"), outline)


def duels(server, keep):
    ada, ben, guest = (RemotePlayer(server.url) for _ in range(3))
    for player, name in ((ada, "ada"), (ben, "ben")):
        sign_up(player, name)
    for clock in ("brisk", "relaxed", {"seconds": 60}, {"seconds": 1}):
        keep(f"clock {clock}", guest.post("/api/games", {"mode": "online", "clock": clock}))
    keep("a guest's rated game", guest.post("/api/games", {"mode": "online", "rated": True}))
    code = guest.create(secrets="common")["code"]
    keep("too rare", guest.attempt(code, "lock", word="xylyl"))
    keep("rare", guest.attempt(guest.create()["code"], "lock", word="xylyl", ask_if_rare=True))

    match = Match(ada, ben, words=("plumb", "plumb"), rated=True, clock="relaxed")
    first, second, code = match.first, match.second, match.code
    ada.view(code)
    with first.socket(f"{code}?watch&chat_since=") as mover:
        keep.frames({"watching": mover.next()}, but("clock"))
        keep.frames({"a chat's cursor": (chat := mover.until("chat"))}, but("cursor"))
    second.do(code, "chat", text="hello", key="one")
    news = first.get(f"/api/games/{code}/messages?since={chat['cursor']}")
    keep("chat since", news, but("cursor since"))
    keep("reportable", first.get(f"/api/games/{code}/reportable"))
    solved = first.attempt(code, "guess", word="plumb", number=1)
    keep("a last guess", solved, but("clock"))
    keep("a clock", solved, lambda it: outline(it["clock"]) | {"running": it["clock"]["running"]})
    keep("a draw", second.attempt(code, "guess", word="plumb", number=1), but("clock"))
    keep("a solver report", first.attempt(code, "report", kind="solver"), but("clock"))
    keep("ratings", first.get("/api/me"))

    inbox = but("state")
    with ben.listen("/ws/inbox") as listener:
        ben.post("/api/inbox/seen", {"codes": [code]})
        keep.frames({"an inbox": listener.next()}, outline)
    challenge = {"mode": "online", "days": 3, "opponent": "ben"}
    code = keep("a challenge", ada.post("/api/games", challenge))["code"]
    ada.lock(code, "plumb")
    keep("the inbox", ben.get("/api/inbox"), inbox)
    keep("declining", ben.attempt(code, "cancel"))
    keep("results seen", ben.post("/api/inbox/seen", {"codes": [code]}), inbox)
    again = {"mode": "online", "opponent_from": match.code}
    keep("a past opponent", ada.post("/api/games", again))
    keep("challengers", ben.get("/api/me/challengers"))
    keep("no challengers", ben.post("/api/me/challengers", {"challengers": "nobody"}))
    keep("an unwelcome challenge", ada.post("/api/games", challenge))

    match = Match(ada, guest, words=("plumb", "plumb"), days=7)
    ada.view(match.code)
    keep(
        "a slow move",
        match.first.attempt(match.code, "guess", word="baker", number=1),
        but("can present"),
    )
    match.second.guess(match.code, "plumb")
    more = match.first.do(match.code, "keep_solving")["continuation"]["code"]
    keep("keep solving", match.first.get(f"/api/games/{more}"))

    phone = RemotePlayer(server.url)
    keep("the push key", phone.get("/api/push"), but("key"))
    keep("subscribing", phone.post("/api/push", Device(f"http://{PUSH_HOST}").as_json()))
    keep("unsubscribing", phone.post("/api/push/cancel", {}))
    keep("an unknown service", phone.post("/api/push", Device("https://a.invalid").as_json()))


def quick_match(server, keep):
    ada, ben, eve = (RemotePlayer(server.url) for _ in range(3))
    keep("no seek", ada.get("/api/seek"))
    keep("no new guest", ada.post("/api/seek", {"new_guest": False}))
    keep("a seek", eve.post("/api/seek", {"rules": "colours"}))
    keep("another pool", ada.post("/api/seek", {}))
    for label in ("cancelling a seek", "cancelling none"):
        keep(label, eve.post("/api/seek/cancel", {}))
    with seek_socket(ada) as waiting:
        keep.frames({"seeking": waiting.next()})
        code = keep("paired", ben.post("/api/seek", {}))["code"]
        keep.frames({"paired": after_waiting(waiting)})
    keep("a quick match", ada.get(f"/api/games/{code}"), but("present"))
    keep("walking out", ada.attempt(code, "cancel"), but("present"))

    match = QuickMatch(ben, eve)
    code = match.code
    keep("only phrases", ben.attempt(code, "chat", text="where do you live"))
    ben.do(code, "free_text")
    keep("an offer", eve.get(f"/api/games/{code}/messages"), but("offer"))
    eve.do(code, "free_text")
    ben.say(code, "hello")
    keep("free text", eve.get(f"/api/games/{code}/messages"))


def groups(server, keep):
    ada, ben, cy, eve = (RemotePlayer(server.url) for _ in range(4))
    shape = but("you owner host game")

    def act(group, player, action, label="", **fields):
        reply = group.attempt(player, action, **fields)
        return keep(f"{group.kind}: {label or action}", reply, shape)

    def manage(group):
        member = group.id_of(cy)
        keep(f"{group.kind}: an outsider", eve.get(group.api))
        act(group, eve, "join", "a taken name", nickname="ADA")
        act(group, eve, "join", nickname="Eve")
        act(group, eve, "nickname", nickname="Évé")
        act(group, eve, "report", member=member, reason="rude")
        act(group, eve, "block", member=member)
        act(group, eve, "remove", "removing, by a member", member=member)
        act(group, eve, "leave")
        for action in ("clear_name", "remove"):
            act(group, ada, action, member=member)
        act(group, cy, "join", "joining, once removed", nickname="Cy")
        act(group, ada, "readmit", member=member)
        act(group, ada, "hand_over", member=group.id_of(ben))

    keep("a new club", eve.post("/api/clubs", {"name": "Club", "nickname": "Eve"}), shape)
    club, word = Club(ada, ben, cy), server.word_to_find("--rules", "colours")
    for player, words in ((ada, ["aalii", word]), (ben, [word])):
        code = player.post("/api/daily", {"rules": "colours"}).json()["code"]
        for guess in words:
            player.guess(code, guess)
    keep("a daily's clubs", ben.get(f"/api/games/{code}"), lambda view: steady(view["clubs"]))
    shape = but("you owner host game clue")
    keep("a club's day", cy.get(club.api), shape)
    keep("a club's day before", ada.get(f"{club.api}?date=2026-06-09"), shape)
    keep("a club's challenge", club.attempt(ada, "challenge", member=club.id_of(ben)))
    act(club, ada, "rename", name="The Byrons")
    manage(club)
    club.code = act(club, ben, "new_link")["code"]
    act(club, ben, "delete")

    shape = but("you owner host game watcher definition")
    keep("a new race", eve.post("/api/races", {"nickname": "Eve"}), shape)
    race = Race(ada, ben, cy, rules="counts", seconds=3600, word="clerk")
    with ben.listen(f"/ws/races/{race.code}") as listener:
        keep.frames({"a race": listener.next()}, shape)
    act(race, ada, "start")
    race.play(ben, "clerk", misses=1)
    keep("a racer's board", ben.get(f"/api/games/{race.board(ben)}"))
    race.play(cy, misses=2)
    keep("a round in play", cy.get(race.api), shape)
    act(race, ada, "end", round=1)
    act(race, ada, "next", round=1, word="plumb")
    manage(race)


# What each release added.
PARTS = {"format_1": [classic_game], "format_2": [practice, duels, quick_match, groups]}


def run(server, release):
    server.env["WORDGAME_PUSH_HOSTS"] = PUSH_HOST
    server.set_clock(MOMENT)
    replies = Replies()
    with server:
        for added_by, parts in PARTS.items():
            for part in parts:
                part(server, replies)
            if added_by == release:
                return replies
    raise LookupError(f"The program has no part for {release}.")
