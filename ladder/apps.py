from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "ladder"

    def ready(self) -> None:
        from ladder.ratings import receivers as ratings
        from ladder.seeks import receivers as seeks

        ratings.connect()
        seeks.connect()
