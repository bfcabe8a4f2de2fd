"""The review's skill for each of the computer's levels, which a moderator compares a player with.

python -m benchmarks.skill
"""

import random
from statistics import mean

from tqdm import tqdm

from solver.clues import RuleSet
from solver.computer import LEVELS, play_out
from solver.lexicon import Tier, current_lexicon
from solver.review import Spread, review
from solver.rulesets import RULE_SETS
from solver.word_sets import CLASSIC

GAMES = 200


def skill_in_one_game(rules: RuleSet, level: int, secret: str, seed: int) -> int:
    lexicon = current_lexicon(CLASSIC)
    moves = play_out(lexicon, rules, level, secret, seed)
    verdicts = review(lexicon, rules, moves, secret, common=True)
    return round(mean(verdict.skill for verdict in verdicts))


def main() -> None:
    lexicon = current_lexicon(CLASSIC)
    # As in a rated game, whose secrets are common.
    common = [*lexicon.words_of(Tier.EVERYDAY), *lexicon.words_of(Tier.FAMILIAR)]
    secrets = random.Random(1).sample(common, GAMES)
    for rules in RULE_SETS.values():
        for level in LEVELS:
            games = enumerate(tqdm(secrets, leave=False, disable=None))
            skills = [skill_in_one_game(rules, level, secret, seed) for seed, secret in games]
            print(f"{rules.name}, Level {level}: {Spread.of(skills)}", flush=True)


if __name__ == "__main__":
    main()
