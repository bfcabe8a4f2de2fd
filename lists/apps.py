from django.apps import AppConfig

from accounts import signals as accounts
from chat import signals as chat
from games import signals as games


class ListsConfig(AppConfig):
    name = "lists"

    def ready(self) -> None:
        from lists import lifecycle, saved

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.export_requested.connect(lifecycle.export)
        chat.words_refused.connect(saved.take_away)
        games.tidy_requested.connect(lifecycle.delete_unused)
