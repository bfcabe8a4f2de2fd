from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class AlertsConfig(AppConfig):
    name = "alerts"

    def ready(self) -> None:
        from alerts import inbox, lifecycle
        from alerts.push import outbox, subscriptions

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.access_revoked.connect(subscriptions.end)
        accounts.export_requested.connect(lifecycle.export)
        games.game_created.connect(outbox.on_created)
        games.game_created.connect(inbox.on_created)
        games.game_changed.connect(outbox.on_changed)
        games.game_changed.connect(inbox.on_changed)
        games.result_seen.connect(inbox.on_result_seen)
        games.tidy_requested.connect(lifecycle.delete_what_is_past_keeping)
