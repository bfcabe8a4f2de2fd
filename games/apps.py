from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from accounts import signals as accounts
from common.postgres import went_silent


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import lifecycle, notes, word_votes
        from games.ops import health
        from games.room import friends
        from games.stats import records

        # Importing these registers their commands, in the order that a view's `can` lists them.
        for name in ("play", "hints", "postgame"):
            import_module(f"games.commands.{name}")

        connection_created.connect(health.replace_if_closed)
        went_silent.connect(health.report_silence)
        accounts.guest_merging.connect(lifecycle.move_seats)
        accounts.guest_merging.connect(word_votes.move)
        accounts.player_leaving.connect(lifecycle.vacate_seats)
        accounts.player_renamed.connect(lifecycle.show_new_name)
        accounts.access_revoked.connect(lifecycle.close_sockets)
        accounts.profile_requested.connect(friends.hide_profile)
        accounts.summary_requested.connect(records.totals)
        accounts.export_requested.connect(lifecycle.export_games)
        accounts.export_requested.connect(notes.export)
        accounts.export_requested.connect(word_votes.export)
