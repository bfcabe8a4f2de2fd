"""A program written against the first release. It uses every documented route, command and frame.

Nothing that is left in its replies depends on chance, so they can be compared with the release's.
"""

from datetime import UTC, datetime

from tests.support.players import Match, RemotePlayer

MOMENT = datetime(2026, 6, 10, 12, tzinfo=UTC)
# Of these fields, only the type is compared.
BY_CHANCE = set(
    "code name seat id as_of now expires_at claimable_at message word words definitions".split()
)


def steady(reply, name=""):
    if name in BY_CHANCE:
        return type(reply).__name__
    if isinstance(reply, dict):
        return {
            key: value if name == "error" and key == "code" else steady(value, key)
            for key, value in reply.items()
        }
    return [steady(item) for item in reply] if isinstance(reply, list) else reply


def outline(reply):
    """For a reply that follows from a dealt word: its fields, and not their values."""
    return {name: {} for name in reply}


def run(server):
    server.set_clock(MOMENT)
    replies = {}

    def keep(label, response, shape=steady):
        replies[label] = {"status": response.status_code, "body": shape(response.json())}
        return response.json()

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
    replies |= {f"frame: {label}": steady(frame) for label, frame in frames.items()}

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
    return replies
