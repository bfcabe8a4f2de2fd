from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class ListsConfig(AppConfig):
    name = "lists"

    def ready(self) -> None:
        from lists import lifecycle

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.export_requested.connect(lifecycle.export)
        games.tidy_requested.connect(lifecycle.delete_unused)
