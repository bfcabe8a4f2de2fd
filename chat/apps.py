from importlib import import_module

from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class ChatConfig(AppConfig):
    name = "chat"
    verbose_name = "Moderation"

    def ready(self) -> None:
        from chat import evidence, lifecycle
        from chat.restrictions import check_pair

        import_module("chat.commands")  # That registers them.

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.export_requested.connect(lifecycle.export)
        games.meeting_requested.connect(check_pair)
        games.game_ended.connect(evidence.copy_ended_game)
        games.tidy_requested.connect(lifecycle.delete_what_is_past_keeping)
