from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class AlertsConfig(AppConfig):
    name = "alerts"

    def ready(self) -> None:
        from alerts import lifecycle
        from alerts.inbox import nudges
        from alerts.push import events, subscriptions

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.access_revoked.connect(subscriptions.end)
        accounts.exporting.connect(lifecycle.export)
        games.game_created.connect(events.on_created)
        games.game_created.connect(nudges.on_created)
        games.game_changed.connect(events.on_changed)
        games.game_changed.connect(nudges.on_changed)
        games.result_seen.connect(nudges.on_result_seen)
        games.tidying.connect(lifecycle.delete_what_is_past_keeping)
