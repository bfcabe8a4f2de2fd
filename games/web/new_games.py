"""Starting the game that a request asks for, by form or by JSON."""

from typing import Literal

import msgspec
from django.http import HttpRequest

from games.models import Game
from games.modes import TRAITS, modes_where
from games.refusals import Refusal
from games.room import creating
from games.room.access import require_may_meet
from games.web.responses import address_of
from games.web.visitors import player_or_new_guest
from solver.computer import PARS
from solver.rulesets import COLOURS, COUNTS, RULE_SETS

_ON_REQUEST = modes_where(lambda traits: traits.on_request)


class NewGame(msgspec.Struct):
    mode: Literal[*_ON_REQUEST]  # type: ignore[valid-type]
    level: Literal[1, 2, 3] | None = None
    rules: str | None = None
    hard: bool = False
    # "auto" follows the player's recent results.
    par: int | str | None = None


def check_hard_mode(hard: bool, *, is_puzzle: bool) -> None:
    if hard and not is_puzzle:
        raise Refusal("bad_request", "`hard` is only for a solo puzzle with colour clues.")


def start_game(request: HttpRequest, wanted: NewGame) -> Game:
    setup = _setup_for(wanted)
    player = player_or_new_guest(request)
    if TRAITS[wanted.mode].remote:
        require_may_meet(player.pk, None)
    creating.spend_new_game(player.pk, address_of(request))
    return creating.create_game(setup, player)


def _setup_for(wanted: NewGame) -> creating.Setup:
    is_solo = TRAITS[wanted.mode].solo
    rules = (COLOURS if is_solo else COUNTS).name if wanted.rules is None else wanted.rules
    if rules not in RULE_SETS:
        raise Refusal("bad_request", f"`rules` must be one of: {', '.join(RULE_SETS)}.")
    check_hard_mode(wanted.hard, is_puzzle=is_solo and rules == COLOURS.name)
    if wanted.par is None:
        return creating.Setup(wanted.mode, rules, wanted.level or 2, wanted.hard)
    if not TRAITS[wanted.mode].has_levels or rules != COUNTS.name:
        raise Refusal("bad_request", "`par` is only for a computer game with count clues.")
    if wanted.level:
        raise Refusal("bad_request", "Give the computer a `level` or a `par`, not both.")
    if wanted.par == "auto":
        return creating.Setup(wanted.mode, rules, par_follows=True)
    if str(wanted.par) not in map(str, PARS):  # A form sends its numbers as text.
        raise Refusal("bad_request", f'`par` must be from {PARS[0]} to {PARS[-1]}, or "auto".')
    return creating.Setup(wanted.mode, rules, par=int(wanted.par))
