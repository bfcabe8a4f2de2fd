"""How many guesses each computer level needs: python -m benchmarks.levels"""

from statistics import mean

from tqdm import tqdm

from benchmarks.sampling import games
from solver.computer import LEVELS
from solver.lexicon import Tier, current_lexicon


def main() -> None:
    lexicon = current_lexicon()
    secrets = list(lexicon.everyday)
    for level in LEVELS:
        played = list(tqdm(games(level, secrets), total=len(secrets), leave=False, disable=None))
        lengths = [len(game) for game in played]
        tiers = [lexicon.tiers[lexicon.index[move.word]] for game in played for move in game[:-1]]
        known = mean(int(tier <= Tier.FAMILIAR) for tier in tiers)
        print(f"Level {level}: mean {mean(lengths):.2f}, worst {max(lengths)}, known {known:.0%}")


if __name__ == "__main__":
    main()
