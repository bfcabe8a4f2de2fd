"""What a player is told of their seek. A route's reply and a socket's frame say the same."""

from games.live.broadcast import encode
from games.models import Game
from ladder.seeks.headcount import Headcount

Reply = dict[str, object]

IDLE: Reply = {"status": "idle"}
CANCELLED: Reply = {"status": "cancelled"}


def waiting(rules: str, here: Headcount) -> Reply:
    # The count lacks the player's own seek if that was paired a moment ago.
    return {"status": "waiting"} | _company(rules, max(0, here.seeking[rules] - 1), here)


def looking_on(rules: str, here: Headcount) -> Reply:
    return IDLE | _company(rules, here.seeking[rules], here)


def _company(rules: str, others: int, here: Headcount) -> Reply:
    return {
        "rules": rules,
        "others": others,
        "others_elsewhere": {name: count for name, count in here.seeking.items() if name != rules},
        "playing": here.playing,
    }


def paired(game: Game) -> Reply:
    return {"status": "paired", "rules": game.rules, "code": game.code}


def as_frame(reply: Reply) -> str:
    return encode({"type": "seek", **reply})


def group_of(player_id: int) -> str:
    """The sockets that wait for a player's seek."""
    return f"seek.{player_id}"
