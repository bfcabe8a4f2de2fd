import datetime
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import today
from daily.generator import NO_REPEAT_WITHIN, challenge_for
from daily.series import FIRST_DAY, SERIES
from games.offer import assumed_language, offered_languages


class Command(BaseCommand):
    help = "Show a day's challenge, generating it first if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("date", nargs="?", help="like 2026-12-25; default: today in UTC")
        parser.add_argument("--rules", choices=SERIES, default="counts")
        parser.add_argument("--language", choices=offered_languages(), default=assumed_language())
        parser.add_argument("--reveal", action="store_true", help="show an open day's words")

    def handle(self, *args: Any, date: str | None, reveal: bool, **options: Any) -> None:
        try:
            day = datetime.date.fromisoformat(date) if date else today()
        except ValueError:
            raise CommandError(f"Write the date like 2026-12-25, not {date!r}.") from None
        if not FIRST_DAY <= day <= today() + NO_REPEAT_WITHIN:
            raise CommandError(f"Choose a day from {FIRST_DAY} to five years from now.")
        challenge = challenge_for(day, SERIES[options["rules"]].in_language(options["language"]))
        self.stdout.write(str(challenge))
        if reveal or challenge.has_closed:
            self.stdout.write(f"Word to find: {challenge.word_to_find}")
            if challenge.computer_moves:
                self.stdout.write(f"Players' word: {challenge.players_word}")
                self.stdout.write(f"Computer's moves: {challenge.computer_moves}")
        else:
            self.stdout.write(
                "Its words are hidden until the day closes. Pass --reveal to see them."
            )
