"""Keeps released names importable from their old paths. New code uses the new paths."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# From the old path to the new. A module that moved whole has one row, and is the same object under
# both paths. A module that was split has a row for each name.
MOVED = {
    "games.access": "games.room.access",
    "games.api": "games.web.api",
    "games.charts": "games.stats.charts",
    "games.handover": "games.upkeep.account_changes",
    "games.housekeeping": "games.upkeep.housekeeping",
    "games.lobby": "games.stats.open_games",
    "games.play": "games.commands.play",
    "games.review": "games.web.review",
    "games.starting": "games.web.new_games",
    "games.throttle": "games.ops.throttle",
    "games.view": "games.room.view",
    "games.visitors": "games.web.visitors",
    "games.awards:FINISHING_POINTS": "games.room.karma:FINISHING_POINTS",
    "games.awards:KUDOS_POINTS": "games.room.karma:KUDOS_POINTS",
    "games.awards:key_prefix": "games.room.karma:key_prefix",
    "games.awards:kudos": "games.commands.kudos:kudos",
    "games.awards:pay_for_finishing": "games.room.karma:pay_for_finishing",
    "games.broadcast:Event": "games.live.broadcast:Event",
    "games.broadcast:Outbox": "games.live.broadcast:Outbox",
    "games.broadcast:SEND_TIMEOUT_SECONDS": "games.live.broadcast:SEND_TIMEOUT_SECONDS",
    "games.broadcast:answer_for": "games.room.view:view_for",
    "games.broadcast:catch_up": "games.room.publishing:catch_up",
    "games.broadcast:deliver": "games.live.broadcast:deliver",
    "games.broadcast:encode": "games.live.broadcast:encode",
    "games.broadcast:frame_event": "games.live.broadcast:frame_event",
    "games.broadcast:greeting": "games.signals:greeting",
    "games.broadcast:outbox": "games.live.broadcast:outbox",
    "games.broadcast:publish": "games.room.publishing:publish",
    "games.broadcast:seat_group": "games.live.broadcast:seat_group",
    "games.broadcast:send": "games.live.broadcast:send",
    "games.commands:C": "games.commands.registry:C",
    "games.commands:Command": "games.commands.registry:Command",
    "games.commands:Envelope": "games.commands.registry:Envelope",
    "games.commands:Kind": "games.commands.registry:Kind",
    "games.commands:Offered": "games.room.offers:Offered",
    "games.commands:Outcome": "games.commands.moving:Outcome",
    "games.commands:S": "games.commands.registry:S",
    "games.commands:command": "games.commands.registry:command",
    "games.commands:decode": "games.commands.registry:decode",
    "games.commands:dispatch": "games.commands.registry:dispatch",
    "games.commands:is_answered_by_push": "games.commands.registry:is_answered_by_push",
    "games.commands:offered_to": "games.room.offers:offered_to",
    "games.commands:require_small": "games.commands.registry:require_small",
    "games.records:Rivalry": "games.stats.records:Rivalry",
    "games.records:export_games": "games.stats.export:export_games",
    "games.records:opponents_seats": "games.stats.records:opponents_seats",
    "games.records:rivalries": "games.stats.records:rivalries",
    "games.records:score_counts": "games.stats.records:score_counts",
    "games.records:totals": "games.stats.records:totals",
    "games.rematch:rematch": "games.commands.rematch:rematch",
    "games.rematch:reopen_the_offer": "games.room.finishing:reopen_the_offer",
    "games.room:FORMER_PLAYER": "games.room.state:FORMER_PLAYER",
    "games.room:Room": "games.room.state:Room",
    "games.room:game_ended": "games.signals:game_ended",
    "games.services:PUZZLE_GUESSES": "games.room.creating:PUZZLE_GUESSES",
    "games.services:Setup": "games.room.creating:Setup",
    "games.services:attend": "games.room.attending:attend",
    "games.services:changing": "games.room.changing:changing",
    "games.services:create_game": "games.room.creating:create_game",
    "games.services:look": "games.room.attending:look",
    "games.services:random_word": "games.room.creating:random_word",
    "games.services:settle": "games.room.changing:settle",
    "games.services:spend_new_game": "games.room.creating:spend_new_game",
    "games.services:store_game": "games.room.creating:store_game",
    "games.services:store_puzzle": "games.room.creating:store_puzzle",
}
_OLD_MODULES = frozenset(old.partition(":")[0] for old in MOVED)


class SplitModule(ModuleType):
    """Reads and writes a name at its new path, so that a test can still patch it at the old."""

    def _home_of(self, name: str) -> tuple[ModuleType, str] | None:
        module, _, new_name = MOVED.get(f"{self.__name__}:{name}", "").partition(":")
        return (import_module(module), new_name) if module else None

    def __getattr__(self, name: str) -> Any:
        if home := self._home_of(name):
            return getattr(*home)
        if f"{self.__name__}.{name}" in _OLD_MODULES:
            return import_module(f"{self.__name__}.{name}")
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if home := self._home_of(name):
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if home := self._home_of(name):
            delattr(*home)
        else:
            super().__delattr__(name)


def add_old_names(module_name: str) -> None:
    """Give a module the names that it once had. Each is imported only when it is asked for."""
    module, prefix = sys.modules[module_name], f"{module_name}:"
    module.__class__ = SplitModule
    vars(module)["__all__"] = [old.removeprefix(prefix) for old in MOVED if old.startswith(prefix)]


class OldModules(MetaPathFinder, Loader):
    """Answers an import of a module that no longer has a file."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _OLD_MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        if new := MOVED.get(module.__name__):
            sys.modules[module.__name__] = import_module(new)
        else:
            add_old_names(module.__name__)
