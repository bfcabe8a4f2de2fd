"""How often Why? has steps to give, how long they are and what they cost in CPU time.

python -m benchmarks.reasons               every word set
python -m benchmarks.reasons LANGUAGE N    one word set, with more questions
"""

import random
import sys
import time
from collections.abc import Iterator
from statistics import mean, quantiles

import django
from django.conf import settings

from benchmarks.deduction import games
from games.wording.reasons import paragraphs
from solver.clues import History
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.explain.reasons import reason_for
from solver.word_sets import WordSet, every_word_set, word_set

ASKED, ASKED_OF_ONE = 200, 3000
ASKED_PER_GAME = 4

Question = tuple[History, str]


def settled(history: History, alphabet: str) -> set[str]:
    return {*proven_letters(history, alphabet), *impossible_letters(history, alphabet)}


def questions(words: WordSet, count: int) -> Iterator[Question]:
    """About letters that more than a zero settles: half at any turn, and half when they are new."""
    every: list[Question] = []
    new: list[Question] = []
    for game in games(words, count // ASKED_PER_GAME):
        before = set[str]()
        for history in (game[:made] for made in range(1, len(game))):
            now = settled(history, words.alphabet)
            letters = sorted(now.difference(absent_letters(history)))
            every += [(history, letter) for letter in letters]
            new += [(history, letter) for letter in letters if letter not in before]
            before = now
    for pool in (every, new):
        yield from random.Random(1).sample(pool, min(len(pool), count // 2))


def answer(history: History, letter: str, alphabet: str) -> tuple[float, str]:
    """The milliseconds that it took, and the text."""
    start = time.process_time()
    reason = reason_for(history, letter, alphabet)
    assert reason
    text = " ".join(paragraphs(reason))
    took = (time.process_time() - start) * 1000
    shows = proven_letters if reason.verdict == "in" else impossible_letters
    assert letter in shows([*reason.proof.values()], alphabet), text
    return took, text


def measured(words: WordSet, count: int) -> str:
    answers = [answer(*question, words.alphabet) for question in [*questions(words, count)]]
    times, texts = zip(*answers, strict=True)
    lengths = [len(text) for text in texts if not text.startswith("This one is tricky")]
    chars, ms = (quantiles(each, n=100, method="inclusive") for each in (lengths, times))
    return (
        f"{1 - len(lengths) / len(texts):.1%} of {len(texts)} without steps, "
        f"{mean('both ways' in text for text in texts):.1%} by cases, "
        f"{mean('already settled' in text for text in texts):.1%} from earlier letters; "
        f"characters: median {chars[49]:.0f}, p90 {chars[89]:.0f}, most {max(lengths)}; "
        f"ms: median {ms[49]:.1f}, p99 {ms[98]:.0f}, most {max(times):.0f}"
    )


def main() -> None:
    settings.configure(LANGUAGE_CODE="en")
    django.setup()
    chosen = [word_set(sys.argv[1], int(sys.argv[2]))] if sys.argv[1:] else []
    for words in chosen or every_word_set():
        print(f"{words}: {measured(words, ASKED_OF_ONE if chosen else ASKED)}", flush=True)


if __name__ == "__main__":
    main()
