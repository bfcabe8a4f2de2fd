"""What a player is told of their seek. A route's reply and a socket's frame say the same."""

from collections import Counter
from dataclasses import asdict

from games.models import Game
from games.room.view import timestamp
from ladder.models import Pool, Seek, SlowSeek
from ladder.pools import Pools
from solver.rulesets import RULE_SETS

Reply = dict[str, object]

IDLE: Reply = {"status": "idle"}
CANCELLED: Reply = {"status": "cancelled"}


def waiting(seek: Seek, pools: Pools) -> Reply:
    reply: Reply = {"status": "waiting"} | _live_company(seek.player_id, seek.pool, pools)
    if engagement := pools.busy.get(seek.player_id):
        reply["busy"] = asdict(engagement)
    elif not reply["others"] and (met := pools.just_met_by(seek)):
        reply["just_met"] = {"name": met.name, "avoided": met.is_avoided}
    return reply


def idle(player_id: int | None, pool: Pool, pools: Pools) -> Reply:
    return IDLE | _live_company(player_id, pool, pools)


def slow(seek: SlowSeek, pools: Pools) -> Reply:
    if seek.game:
        return paired(seek.game) | _slow_games(seek.player_id, pools)
    offers = pools.slow.offers_to(seek.player_id)
    company = Counter(offer.pool for offer in offers if offer.days == seek.days)
    return _state_of(seek) | _company(seek.player_id, seek.pool, company, pools)


def _state_of(seek: SlowSeek) -> Reply:
    if seek.game:
        return paired(seek.game)
    lapses_at = timestamp(seek.lapses_at)
    return {"status": "waiting", **seek.pool._asdict(), "days": seek.days, "lapses_at": lapses_at}


def _live_company(player_id: int | None, pool: Pool, pools: Pools) -> Reply:
    return _company(player_id, pool, pools.company_of(player_id), pools)


def _company(player_id: int | None, pool: Pool, company: Counter[Pool], pools: Pools) -> Reply:
    by_rules = {rules: company[Pool(rules, pool.language)] for rules in RULE_SETS}
    reply: Reply = {
        **pool._asdict(),
        "others": by_rules.pop(pool.rules),
        "others_elsewhere": by_rules,
        "playing": pools.playing,
    }
    # Sorted, as a socket sends any reply that differs from its last.
    if others := sorted(other for other in company if other.language != pool.language):
        reply["other_languages"] = [one._asdict() | {"others": company[one]} for one in others]
    return reply | _slow_games(player_id, pools)


def _slow_games(player_id: int | None, pools: Pools) -> Reply:
    on_offer = dict.fromkeys(offer.terms for offer in pools.slow.offers_to(player_id))
    own = [_state_of(seek) for seek in pools.slow.seeks_of(player_id) if not seek.has_word]
    offers = [pool._asdict() | {"days": days} for pool, days in on_offer]
    return {name: some for name, some in (("slow_offers", offers), ("slow_seeks", own)) if some}


def paired(game: Game) -> Reply:
    pace = {"days": game.days} if game.days else {}
    pool = Pool(game.rules, game.language)
    return {"status": "paired", **pool._asdict(), "code": game.code, **pace}


def topic_of(player_id: int) -> str:
    return f"seek.{player_id}"
