from importlib import import_module

from django.apps import AppConfig

from accounts import signals as accounts


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.room.finishing import finish
        from games.room.state import Room
        from games.stats import export, records
        from games.upkeep import account_changes, notes

        # Importing these registers their commands, in the order that a view's `can` lists them.
        for name in ("play", "hints", "rematch", "kudos", "continuing"):
            import_module(f"games.commands.{name}")

        Room.finish = finish
        accounts.guest_merging.connect(account_changes.move_seats)
        accounts.player_leaving.connect(account_changes.vacate_seats)
        accounts.player_renamed.connect(account_changes.show_new_name)
        accounts.access_revoked.connect(account_changes.close_sockets)
        accounts.summarising.connect(records.totals)
        accounts.exporting.connect(export.export_games)
        accounts.exporting.connect(notes.export)
