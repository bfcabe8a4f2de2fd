from django.apps import AppConfig

from games.signals import view_requested


class SharingConfig(AppConfig):
    name = "sharing"

    def ready(self) -> None:
        from sharing import results

        view_requested.connect(results.describe)
