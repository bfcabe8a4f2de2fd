"""What a hint costs in CPU time: python -m benchmarks.hints"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles

from benchmarks.samples import games, some_everyday_words
from solver.clues import History, Move
from solver.hints import STEPS, Position
from solver.lexicon import current_lexicon, obscure_words
from solver.rulesets import COUNTS, RULE_SETS
from solver.word_sets import CLASSIC

GAMES = 100
AIMLESS_GUESSES = 30


def positions() -> list[tuple[str, History]]:
    """Each point of Level 1's games, and of some in which every guess is any word at all."""
    secrets, rng = some_everyday_words(GAMES), random.Random(1)
    played = [game[:-1] for game in games(1, secrets)]
    words = [*current_lexicon(CLASSIC).words, *sorted(obscure_words(CLASSIC))]
    for secret in secrets[: GAMES // 5]:
        guesses = [word for word in rng.sample(words, AIMLESS_GUESSES) if word != secret]
        played.append([Move(word, COUNTS.clue(word, secret)) for word in guesses])
    return [
        (secret, game[:made])
        for secret, game in zip(secrets * 2, played, strict=False)
        for made in range(len(game) + 1)
    ]


def hints() -> Iterator[Callable[[], object]]:
    for secret, history in positions():
        for rules in RULE_SETS.values():
            moves = [Move(word, rules.clue(word, secret)) for word, _ in history]
            for dealt in (True, False):
                for step in STEPS:
                    yield partial(step, Position(current_lexicon(CLASSIC), rules, moves, dealt))


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def main() -> None:
    times = [milliseconds(call) for call in hints()]
    middle, p99, most = median(times), quantiles(times, n=100)[-1], max(times)
    print(f"{len(times)} hints: median {middle:.1f} ms, p99 {p99:.1f}, max {most:.1f}")


if __name__ == "__main__":
    main()
