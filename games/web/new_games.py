"""Starting the game that a request asks for, by form or by JSON, or changing its options."""

from dataclasses import replace
from typing import Literal

import msgspec
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import find_player
from games.clock import DAYS, INCREMENTS, PRESETS, SECONDS, TimeControl
from games.models import Game, Secrets
from games.modes import TRAITS, modes_where
from games.offer import assumed_language
from games.refusals import Refusal, require_one_of
from games.room import challenges, creation, options
from games.room.access import require_account, require_may_meet
from games.room.state import Room
from games.web.languages import checked_word_set, require_classic_length
from games.web.responses import address_of
from games.web.visitors import player_or_new_guest
from solver.calibration import calibration_of
from solver.rulesets import COLOURS, COUNTS, RULE_SETS
from solver.word_sets import DEFAULT_LENGTH

_ON_REQUEST = modes_where(lambda traits: traits.on_request)


class WantedClock(msgspec.Struct):
    seconds: int
    increment: int = 0


class WantedOptions(msgspec.Struct, kw_only=True):
    level: Literal[1, 2, 3] | None = None
    rules: str | None = None
    hard: bool = False
    # "auto" follows the player's recent results.
    par: int | str | None = None
    equal_turns: bool = False
    secrets: str = Secrets.ANY.value
    # A form gives the name of a preset.
    clock: WantedClock | str | None = None
    days: int | None = None
    rated: bool = False
    language: str = msgspec.field(default_factory=assumed_language)
    length: int = DEFAULT_LENGTH

    def for_mode(self, mode: str) -> "NewGame":
        return NewGame(mode=mode, **msgspec.structs.asdict(self))


class NewGame(WantedOptions, kw_only=True):
    mode: Literal[*_ON_REQUEST]  # type: ignore[valid-type]
    # Whom to challenge: a username, or the code of a finished game against them.
    opponent: str | None = None
    opponent_from: str | None = None


def check_hard_mode(hard: bool, *, is_puzzle: bool) -> None:
    if hard and not is_puzzle:
        raise Refusal("bad_request", "`hard` is only for a solo puzzle with colour clues.")


def checked_setup(request: HttpRequest, wanted: NewGame) -> creation.Setup:
    setup = _setup_for(wanted, _options_for(wanted))
    if wanted.rated:
        require_account(find_player(request))
    return setup


def change_options(request: HttpRequest, room: Room, seat: int, wanted: WantedOptions) -> None:
    if not room.traits.on_request:
        raise Refusal("not_available", _("This game has no options."))
    setup = checked_setup(request, wanted.for_mode(room.game.mode))
    if room.traits.remote:
        require_may_meet(room.seats[seat].player_id, None, rated=wanted.rated)
    options.change(room.game.code, seat, setup)


def start_game(request: HttpRequest, wanted: NewGame) -> Game:
    setup = checked_setup(request, wanted)
    other = _challenged_by(wanted, request)
    player = player_or_new_guest(request)
    if TRAITS[wanted.mode].remote:
        require_may_meet(player.pk, None, rated=wanted.rated)
    creation.spend_new_game(player.pk, address_of(request))
    if other:
        known_as = challenges.names_in(wanted.opponent_from, player)
        return challenges.challenge(setup, player, other, known_as)
    return creation.create_game(setup, player)


def _challenged_by(wanted: NewGame, request: HttpRequest) -> Player | None:
    if wanted.opponent_from is None:
        return None if wanted.opponent is None else challenges.player_named(wanted.opponent)
    if wanted.opponent is not None:
        raise Refusal("bad_request", "Give an `opponent` or `opponent_from`, not both.")
    return challenges.opponent_in(wanted.opponent_from, find_player(request))


def _setup_for(wanted: NewGame, asked: creation.Options) -> creation.Setup:
    is_solo = TRAITS[wanted.mode].solo
    rules = (COLOURS if is_solo else COUNTS).name if wanted.rules is None else wanted.rules
    require_one_of("rules", rules, RULE_SETS)
    check_hard_mode(wanted.hard, is_puzzle=is_solo and rules == COLOURS.name)
    setup = creation.Setup(wanted.mode, rules, hard=wanted.hard, options=asked)
    if wanted.par is None:
        return replace(setup, level=wanted.level or 2)
    if not TRAITS[wanted.mode].has_levels or rules != COUNTS.name:
        raise Refusal("bad_request", "`par` is only for a computer game with count clues.")
    if wanted.level:
        raise Refusal("bad_request", "Give the computer a `level` or a `par`, not both.")
    if wanted.par == "auto":
        return replace(setup, par_follows=True)
    pars = calibration_of(asked.word_set).pars
    if str(wanted.par) not in map(str, pars):  # A form sends its numbers as text.
        raise Refusal("bad_request", f'`par` must be from {pars[0]} to {pars[-1]}, or "auto".')
    return replace(setup, par=int(wanted.par))


def _options_for(wanted: NewGame) -> creation.Options:
    require_one_of("secrets", wanted.secrets, Secrets.values)
    traits = TRAITS[wanted.mode]
    for name, is_wanted, is_possible, where in (
        ("equal_turns", wanted.equal_turns, not traits.solo, "a duel"),
        ("secrets", wanted.secrets != Secrets.ANY, not traits.solo, "a duel"),
        ("clock", wanted.clock is not None, traits.remote, "an online game"),
        ("days", wanted.days is not None, traits.remote, "an online game"),
        ("opponent", wanted.opponent is not None, traits.remote, "an online game"),
        ("opponent_from", wanted.opponent_from is not None, traits.remote, "an online game"),
        ("rated", wanted.rated, traits.on_record, "an online game"),
    ):
        if is_wanted and not is_possible:
            raise Refusal("bad_request", f"`{name}` is only for {where}.")
    if wanted.days is not None:
        require_one_of("days", wanted.days, DAYS)
    if wanted.days and wanted.clock is not None:
        raise Refusal("bad_request", "Give a game a `clock` or `days`, not both.")
    word_set = checked_word_set(wanted.language, wanted.length)
    if wanted.rated:
        require_classic_length(wanted.length, "a rated game")
    asked = creation.Options(equal_turns=wanted.equal_turns, secrets=wanted.secrets)
    fair = creation.FAIR if wanted.rated else asked
    control = _time_control_for(wanted.clock)
    return replace(
        fair, time_control=control, days=wanted.days, rated=wanted.rated, word_set=word_set
    )


def _time_control_for(clock: WantedClock | str | None) -> TimeControl | None:
    if clock is None:
        return None
    if isinstance(clock, str):
        if clock in PRESETS:
            return PRESETS[clock]
    elif clock.seconds in SECONDS and clock.increment in INCREMENTS:
        return TimeControl(clock.seconds, clock.increment)
    raise Refusal(
        "bad_request",
        f"`clock` needs `seconds` from {SECONDS[0]} to {SECONDS[-1]} and an `increment` from "
        f"{INCREMENTS[0]} to {INCREMENTS[-1]}, or must be one of: {', '.join(PRESETS)}.",
    )
