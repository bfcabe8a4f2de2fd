from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import attempts, lifecycle

        accounts.guest_merging.connect(lifecycle.move_attempts)
        accounts.summarising.connect(lifecycle.summarise)
        accounts.exporting.connect(lifecycle.export_attempts)
        games.game_ended.connect(attempts.record_ending)
        games.describing.connect(attempts.describe)
