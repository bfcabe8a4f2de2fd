"""How many guesses each level and par needs, and how fairly the par follows a player's results.

python -m benchmarks.levels
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean, pstdev

from tqdm import tqdm

from solver.calibration import calibration_of
from solver.clues import History
from solver.computer import LEVELS, play_out
from solver.lexicon import Tier, current_lexicon
from solver.par import RECENT_GAMES, Performance, par_after
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

PARS = calibration_of(CLASSIC).pars
CAREERS = 300
CAREER_GAMES = 40
SETTLED_AFTER = 10


def play_everyday_words(level: int | None, par: int | None) -> list[History]:
    """One game for each word, each with another seed."""
    lexicon = current_lexicon(CLASSIC)
    secrets = tqdm(lexicon.everyday, leave=False, disable=None)
    return [
        play_out(lexicon, COUNTS, level, secret, seed, par=par)
        for seed, secret in enumerate(secrets)
    ]


def strength(games: Sequence[History]) -> str:
    lexicon, lengths = current_lexicon(CLASSIC), [len(game) for game in games]
    shares = [count / len(games) for _, count in Counter(lengths).most_common(3)]
    tiers = [lexicon.tiers[lexicon.index[move.word]] for game in games for move in game[:-1]]
    return (
        f"mean {mean(lengths):.2f}, deviation {pstdev(lengths):.2f}, worst {max(lengths)}, "
        f"commonest count {shares[0]:.0%}, commonest three {sum(shares):.0%}, "
        f"within six {mean(length <= 6 for length in lengths):.2%}, "
        f"known {mean(int(tier <= Tier.FAMILIAR) for tier in tiers):.0%}"
    )


def career(
    player: Sequence[int], opponents: Mapping[int, Sequence[int]], rng: random.Random
) -> list[Performance]:
    """A newcomer's Even matches. Each side needs a number of guesses drawn from its own list."""
    performances: list[Performance] = []
    for _ in range(CAREER_GAMES):
        par = par_after(performances[-RECENT_GAMES:], PARS)
        mine, theirs = rng.choice(player), rng.choice(opponents[par])
        performances.append(Performance(min(mine, theirs), mine <= theirs, par))
    return performances


def fairness(player: Sequence[int], opponents: Mapping[int, Sequence[int]]) -> str:
    careers = [career(player, opponents, random.Random(seed)) for seed in range(CAREERS)]
    settled = [
        performance for performances in careers for performance in performances[SETTLED_AFTER:]
    ]
    pars = [performance.par or 0 for performance in settled]
    return (
        f"wins {mean(performances[0].solved for performances in careers):.0%} of first games and "
        f"{mean(performance.solved for performance in settled):.0%} after {SETTLED_AFTER}, "
        f"at par {mean(pars):.1f}, deviation {pstdev(pars):.1f}"
    )


def main() -> None:
    for level in LEVELS:
        print(f"Level {level}: {strength(play_everyday_words(level, None))}")
    lengths = {}
    for par in PARS:
        games = play_everyday_words(None, par)
        lengths[par] = [len(game) for game in games]
        print(f"Par {par}: {strength(games)}")
    for par in PARS:
        print(f"A player as strong as par {par} {fairness(lengths[par], lengths)}")


if __name__ == "__main__":
    main()
