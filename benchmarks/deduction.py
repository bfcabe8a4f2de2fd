"""What proving letters, and ruling them out, costs per move in CPU time, in every word set.

python -m benchmarks.deduction
"""

import random
import time
from collections.abc import Iterator, Sequence
from statistics import mean, quantiles

from solver.clues import History, Move
from solver.computer import play_out
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import LENGTHS, WordSet, every_word_set, languages, word_set

GAMES = 100
# In a game of words drawn at random, which heeds no clue and so leaves most open.
RANDOM_GUESSES = 25
LONG_GAME = 500


def scored(guesses: Sequence[str], secret: str) -> History:
    return [Move(guess, COUNTS.clue(guess, secret)) for guess in guesses]


def games(words: WordSet, count: int) -> Iterator[History]:
    """By turns, Level 1, which plays long games like a person, and words at random."""
    lexicon, rng = current_lexicon(words), random.Random(1)
    for seed, secret in enumerate(rng.choices(lexicon.everyday, k=count)):
        if seed % 2:
            yield scored(rng.sample(lexicon.words, RANDOM_GUESSES), secret)
        else:
            yield play_out(lexicon, COUNTS, 1, secret, seed)


def milliseconds(history: History, alphabet: str) -> float:
    start = time.process_time()
    COUNTS.knowledge(history, alphabet)
    return (time.process_time() - start) * 1000


def measured(words: WordSet) -> str:
    played = [*games(words, 2 * GAMES)]
    # Each position counts once, so no answer is cached.
    positions = dict.fromkeys(tuple(g[:n]) for g in played[:GAMES] for n in range(1, len(g) + 1))
    times = [milliseconds(position, words.alphabet) for position in positions]
    afresh = [milliseconds(game, words.alphabet) for game in played[GAMES:]]
    return (
        f"{len(times)} moves: mean {mean(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.2f}, "
        f"most {max(times):.1f}; a whole game afresh: mean {mean(afresh):.2f} ms"
    )


def hardest() -> str:
    """Guesses with no letter in common, and equal scores, leave the most rows."""
    largest = max(languages().values(), key=lambda language: len(language.letters))
    words, rng = word_set(largest.code, LENGTHS[-1]), random.Random(1)
    alphabet, length = words.alphabet, words.length
    apart = [alphabet[n : n + length] for n in range(0, len(alphabet) - length + 1, length)]
    secret = "".join(map("".join, zip(*apart, strict=True)))[:length]
    long_game = scored([*apart, *rng.sample(current_lexicon(words).words, LONG_GAME)], secret)
    return (
        f"{words}, afresh: {len(apart)} guesses with no letter in common, "
        f"{milliseconds(long_game[: len(apart)], alphabet):.0f} ms; "
        f"with {LONG_GAME} more, {milliseconds(long_game, alphabet):.0f} ms"
    )


def main() -> None:
    for words in every_word_set():
        print(f"{words}: {measured(words)}", flush=True)
    print(hardest())


if __name__ == "__main__":
    main()
