"""What a player is told of their seek. A route's reply and a socket's frame say the same."""

from dataclasses import asdict

from games.models import Game
from ladder.models import Seek
from ladder.pools import Pools

Reply = dict[str, object]

IDLE: Reply = {"status": "idle"}
CANCELLED: Reply = {"status": "cancelled"}


def waiting(seek: Seek, pools: Pools) -> Reply:
    reply: Reply = {"status": "waiting"} | _company(seek.player_id, seek.rules, pools)
    if engagement := pools.busy.get(seek.player_id):
        reply["busy"] = asdict(engagement)
    elif not reply["others"] and (met := pools.just_met_by(seek)):
        reply["just_met"] = {"name": met.name, "avoided": met.is_avoided}
    return reply


def idle(player_id: int | None, rules: str, pools: Pools) -> Reply:
    return IDLE | _company(player_id, rules, pools)


def _company(player_id: int | None, rules: str, pools: Pools) -> Reply:
    company = pools.company_of(player_id)
    return {
        "rules": rules,
        "others": company.pop(rules),
        "others_elsewhere": company,
        "playing": pools.playing,
    }


def paired(game: Game) -> Reply:
    return {"status": "paired", "rules": game.rules, "code": game.code}


def topic_of(player_id: int) -> str:
    return f"seek.{player_id}"
