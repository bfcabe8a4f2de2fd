from argparse import Action, ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from solver import bench
from solver.calibration import calibration_of
from solver.computer import LEVELS
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS, RULE_SETS
from solver.word_sets import DEFAULT_LANGUAGE, DEFAULT_LENGTH, LENGTHS, languages, word_set

DEFAULT_LEVEL = 3


class StoreLevel(Action):
    """Tells `--level 3` from the default."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option: str | None = None
    ) -> None:
        namespace.level, namespace.level_given = values, True


class Command(BaseCommand):
    help = "Have the computer play every secret once, and print how many guesses it needed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", choices=languages(), default=DEFAULT_LANGUAGE)
        parser.add_argument("--length", type=int, choices=LENGTHS, default=DEFAULT_LENGTH)
        parser.add_argument("--rules", choices=RULE_SETS, default="counts")
        parser.add_argument(
            "--level", type=int, choices=LEVELS, default=DEFAULT_LEVEL, action=StoreLevel
        )
        parser.add_argument("--par", type=int, help="play the Even match opponent")
        parser.add_argument("--secrets", type=Path, help="default: the everyday words")
        parser.add_argument("--guesses", type=Path, help="words to guess, besides the secrets")
        parser.add_argument("--all-words", action="store_true", help="play every possible secret")
        parser.add_argument("--seed", type=int, default=0, help="also picks Level 3's opening")
        parser.add_argument("--transcript", type=Path, help="write each game's guesses here")

    def handle(self, *args: Any, level: int | None, seed: int, **options: Any) -> None:
        words = word_set(options["language"], options["length"])
        rules, lexicon, book = RULE_SETS[options["rules"]], current_lexicon(words), None
        if (par := options.get("par")) is not None:
            if par not in (pars := calibration_of(words).pars):
                raise CommandError(f"--par must be from {pars[0]} to {pars[-1]}.")
            if options.get("level_given") or level != DEFAULT_LEVEL:
                raise CommandError("Give --par or --level, not both.")
            if rules is not COUNTS:
                raise CommandError("--par needs --rules counts.")
            level = None
        secrets = list(lexicon.words if options["all_words"] else lexicon.everyday)
        try:
            if options["secrets"] or options["guesses"]:
                secrets = (
                    bench.read_list(options["secrets"], words) if options["secrets"] else secrets
                )
                guesses = bench.read_list(options["guesses"], words) if options["guesses"] else []
                lexicon = bench.lexicon_of_lists(secrets, guesses, words)
            if options["transcript"]:
                options["transcript"].touch()  # Fail now, not after the search.
        except (OSError, ValueError) as error:
            raise CommandError(error) from None
        if level == 3 and lexicon is not current_lexicon(words):
            try:
                book = bench.book_for(lexicon, rules)
            except ImportError:
                raise CommandError("Searching new lists needs Numba: install '.[dev]'.") from None

        run = bench.play_all(lexicon, rules, level, secrets, seed, book, par=par)
        self.stdout.write(run.report())
        if options["transcript"]:
            lines = "".join(" ".join(game) + "\n" for game in run.games)
            options["transcript"].write_text(lines, encoding="utf-8")
