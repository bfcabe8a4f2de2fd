from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # These register commands and signal receivers.
        for name in ("play", "rematch", "awards", "handover", "records"):
            import_module(f"games.{name}")
