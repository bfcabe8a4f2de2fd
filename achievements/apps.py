from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class AchievementsConfig(AppConfig):
    name = "achievements"

    def ready(self) -> None:
        from achievements import lifecycle, progress

        accounts.history_changing.connect(lifecycle.catch_up_first)
        accounts.guest_merging.connect(lifecycle.move_steps)
        accounts.summary_requested.connect(lifecycle.summarise)
        accounts.export_requested.connect(lifecycle.export)
        games.game_ended.connect(progress.record_ending)
        games.view_requested.connect(progress.describe)
