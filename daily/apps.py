from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import receivers

        accounts.guest_merging.connect(receivers.move_days)
        accounts.summarising.connect(receivers.summarise)
        accounts.exporting.connect(receivers.export_days)
        games.game_ended.connect(receivers.record_ending)
        games.describing.connect(receivers.describe)
