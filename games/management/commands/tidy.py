from typing import Any

from django.core.management import BaseCommand

from games.lifecycle import tidy


class Command(BaseCommand):
    help = "Expire old rooms, and delete idle guests and other data that is past keeping."

    def handle(self, *args: Any, **options: Any) -> None:
        for what, count in tidy().items():
            self.stdout.write(f"{count} {what}")
