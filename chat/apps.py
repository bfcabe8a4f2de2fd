from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "chat"
    verbose_name = "Moderation"

    def ready(self) -> None:
        # These register commands and signal receivers.
        for name in ("talking", "reporting", "guards", "lifecycle"):
            import_module(f"chat.{name}")
