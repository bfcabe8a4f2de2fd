from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from common import outcomes
        from hosting import status

        outcomes.reported.connect(status.record)
