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
from solver.rulesets import COLOURS, COUNTS, RULE_SETS

_ON_REQUEST = modes_where(lambda traits: traits.on_request)


class NewGame(msgspec.Struct):
    mode: Literal[*_ON_REQUEST]  # type: ignore[valid-type]
    level: Literal[1, 2, 3] | None = None
    rules: str | None = None
    hard: bool = False


def check_hard_mode(hard: bool, *, is_puzzle: bool) -> None:
    if hard and not is_puzzle:
        raise Refusal("bad_request", "Only a solo puzzle has a hard mode.")


def start_game(request: HttpRequest, wanted: NewGame) -> Game:
    is_puzzle = TRAITS[wanted.mode].solo
    rules = (COLOURS if is_puzzle else COUNTS).name if wanted.rules is None else wanted.rules
    if is_puzzle and rules != COLOURS.name:
        raise Refusal("bad_request", "A solo puzzle has colour clues.")
    check_hard_mode(wanted.hard, is_puzzle=is_puzzle)
    if rules not in RULE_SETS:
        raise Refusal("bad_request", f"`rules` must be one of: {', '.join(RULE_SETS)}.")
    player = player_or_new_guest(request)
    if TRAITS[wanted.mode].remote:
        require_may_meet(player.pk, None)
    creating.spend_new_game(player.pk, address_of(request))
    setup = creating.Setup(wanted.mode, rules, wanted.level or 2, wanted.hard)
    return creating.create_game(setup, player)
