from importlib import import_module

from django.apps import AppConfig

from accounts import signals as accounts
from games.signals import game_ended


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.commands import play, rematch  # noqa: F401
        from games.room import karma
        from games.stats import export, records
        from games.upkeep import account_changes

        # Importing these registers their commands, in the order that a view's `can` lists them.
        for name in ("play", "rematch", "kudos"):
            import_module(f"games.commands.{name}")

        game_ended.connect(rematch.reopen_the_offer)
        game_ended.connect(karma.pay_for_finishing)
        accounts.guest_merging.connect(account_changes.move_seats)
        accounts.player_leaving.connect(account_changes.vacate_seats)
        accounts.player_renamed.connect(account_changes.show_new_name)
        accounts.access_revoked.connect(account_changes.close_sockets)
        accounts.summarising.connect(records.totals)
        accounts.exporting.connect(export.export_games)
