from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import attempts, generator, lifecycle

        accounts.guest_merging.connect(lifecycle.move_attempts)
        accounts.summary_requested.connect(lifecycle.summarise)
        accounts.export_requested.connect(lifecycle.export_attempts)
        games.closing_requested.connect(attempts.closings)
        games.word_stopped.connect(generator.redraw)
        games.game_ended.connect(attempts.record_ending)
        games.view_requested.connect(attempts.describe)
