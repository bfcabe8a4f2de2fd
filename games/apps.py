from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # These register commands and signal receivers.
        for name in (
            "commands.play",
            "commands.rematch",
            "commands.kudos",
            "upkeep.account_changes",
            "stats.records",
            "stats.export",
        ):
            import_module(f"games.{name}")
