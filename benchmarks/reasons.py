"""How often Why? has steps to give, how long they are and what they cost in CPU time.

python -m benchmarks.reasons
"""

import random
import time
from collections.abc import Sequence
from statistics import mean, quantiles

from benchmarks.samples import some_everyday_words
from solver.clues import History
from solver.computer import play_out
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.explain.reasons import reason_for
from solver.explain.wording import paragraphs
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

# The computer's level or par that plays in each style.
STYLES = {"Every guess fits": (2, None), "Par 12": (None, 12), "Par 17": (None, 17)}
GAMES = 500
ASKED = 3000
ASKED_AGAIN = 30

Question = tuple[History, str]


def questions(level: int | None, par: int | None) -> tuple[list[Question], list[Question]]:
    """Each letter that is settled by more than a zero: at every turn, and when it is new."""
    every: list[Question] = []
    new: list[Question] = []
    for seed, secret in enumerate(some_everyday_words(GAMES)):
        game, before = (
            play_out(current_lexicon(CLASSIC), COUNTS, level, secret, seed, par=par),
            set[str](),
        )
        for history in (game[:made] for made in range(1, len(game))):
            settled = {
                *proven_letters(history, CLASSIC.alphabet),
                *impossible_letters(history, CLASSIC.alphabet),
            }
            letters = sorted(settled.difference(absent_letters(history)))
            every += [(history, letter) for letter in letters]
            new += [(history, letter) for letter in letters if letter not in before]
            before = settled
    return random.Random(1).sample(every, ASKED), random.Random(1).sample(new, ASKED)


def answer(history: History, letter: str) -> tuple[float, str]:
    """The milliseconds that it took, and the text."""
    start = time.process_time()
    reason = reason_for(history, letter, CLASSIC.alphabet)
    assert reason
    text = " ".join(paragraphs(reason))
    return (time.process_time() - start) * 1000, text


def measured(asked: Sequence[Question]) -> str:
    times, texts = zip(*(answer(*question) for question in asked), strict=True)
    # A full garbage collection, or a busy neighbour, can land on any question.
    slowest = sorted(zip(times, asked, strict=True))[-ASKED_AGAIN:]
    again = max(answer(*question)[0] for _, question in slowest)
    lengths = [len(text) for text in texts if not text.startswith("This one is tricky")]
    chars, ms = quantiles(lengths, n=100), quantiles(times, n=100)
    return (
        f"{1 - len(lengths) / len(texts):.1%} of {len(texts)} without steps, "
        f"{mean('both ways' in text for text in texts):.1%} by cases, "
        f"{mean('already show' in text for text in texts):.1%} from earlier letters; "
        f"characters: median {chars[49]:.0f}, p90 {chars[89]:.0f}, p99 {chars[98]:.0f}, "
        f"most {max(lengths)}; ms: median {ms[49]:.1f}, p99 {ms[98]:.0f}, most {max(times):.0f}, "
        f"or {again:.0f} when the slowest are asked again"
    )


def main() -> None:
    for style, (level, par) in STYLES.items():
        for when, asked in zip(("any turn", "when new"), questions(level, par), strict=True):
            print(f"{style}, {when}: {measured(asked)}")


if __name__ == "__main__":
    main()
