"""What a player is told of their seek. A route's reply and a socket's frame say the same."""

from collections import Counter
from dataclasses import asdict

from games.models import Game
from games.room.view import timestamp
from ladder.models import Seek, SlowSeek
from ladder.pools import Pools
from solver.rulesets import RULE_SETS

Reply = dict[str, object]

IDLE: Reply = {"status": "idle"}
CANCELLED: Reply = {"status": "cancelled"}


def waiting(seek: Seek, pools: Pools) -> Reply:
    reply: Reply = {"status": "waiting"} | _live_company(seek.player_id, seek.rules, pools)
    if engagement := pools.busy.get(seek.player_id):
        reply["busy"] = asdict(engagement)
    elif not reply["others"] and (met := pools.just_met_by(seek)):
        reply["just_met"] = {"name": met.name, "avoided": met.is_avoided}
    return reply


def idle(player_id: int | None, rules: str, pools: Pools) -> Reply:
    return IDLE | _live_company(player_id, rules, pools)


def slow(seek: SlowSeek, pools: Pools) -> Reply:
    if seek.game:
        return paired(seek.game) | _slow_games(seek.player_id, pools)
    offers = Counter(offer.pool for offer in pools.slow.offers_to(seek.player_id))
    company = {rules: offers[rules, seek.days] for rules in RULE_SETS}
    return _state_of(seek) | _company(seek.player_id, seek.rules, company, pools)


def _state_of(seek: SlowSeek) -> Reply:
    if seek.game:
        return paired(seek.game)
    lapses_at = timestamp(seek.lapses_at)
    return {"status": "waiting", "rules": seek.rules, "days": seek.days, "lapses_at": lapses_at}


def _live_company(player_id: int | None, rules: str, pools: Pools) -> Reply:
    return _company(player_id, rules, pools.company_of(player_id), pools)


def _company(player_id: int | None, rules: str, company: dict[str, int], pools: Pools) -> Reply:
    return {
        "rules": rules,
        "others": company.pop(rules),
        "others_elsewhere": company,
        "playing": pools.playing,
    } | _slow_games(player_id, pools)


def _slow_games(player_id: int | None, pools: Pools) -> Reply:
    on_offer = dict.fromkeys(offer.pool for offer in pools.slow.offers_to(player_id))
    own = [_state_of(seek) for seek in pools.slow.seeks_of(player_id) if not seek.has_word]
    offers = [{"rules": rules, "days": days} for rules, days in on_offer]
    return {name: some for name, some in (("slow_offers", offers), ("slow_seeks", own)) if some}


def paired(game: Game) -> Reply:
    pace = {"days": game.days} if game.days else {}
    return {"status": "paired", "rules": game.rules, "code": game.code, **pace}


def topic_of(player_id: int) -> str:
    return f"seek.{player_id}"
