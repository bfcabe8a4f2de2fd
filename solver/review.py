"""Going over one side of a finished game, guess by guess."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solver.clues import History, Move, RuleSet
from solver.judging import best_guesses, clue_chances, offerable, worth_of
from solver.lexicon import Lexicon, Tier
from solver.table import Indices

# The words that are left are listed once there are no more than this.
FEW = 12
# A better guess is named when the one played had less skill than this.
GOOD_ENOUGH = 90


@dataclass(frozen=True)
class Verdict:
    word: str
    clue: int
    won: bool
    # How many words could be the secret, before this guess and after its clue.
    before: int
    after: int
    # The guess's worth as a share of the best one's, from 0 to 100. The clue plays no part in it.
    skill: int
    # How its clue ranks among those it might have had, from 0 to 100. None if it was certain.
    luck: int | None
    better: str | None
    # The first earlier guess whose clue had already ruled this word out.
    ruled_out_by: Move | None
    # Empty while there are more than a few. Crude words are left out unless no others fit.
    remaining: list[str]


def review(lexicon: Lexicon, rules: RuleSet, history: History, secret: str) -> list[Verdict]:
    # A word added to the dictionary while the game ran is judged like any other rare word.
    if added := {move.word for move in history if move.word not in lexicon}:
        known = dict(zip(lexicon.words, map(Tier, lexicon.tiers.tolist()), strict=True))
        lexicon = Lexicon(known | dict.fromkeys(added, Tier.GUESS_ONLY))

    field = np.flatnonzero(lexicon.weights)
    verdicts = []
    for made, (word, clue) in enumerate(history):
        guess = np.array([lexicon.index[word]])
        best, best_worth = (
            best_guesses(lexicon, rules, field) if made else _openings(lexicon, rules)
        )
        skill = min(100, round(100 * float(worth_of(lexicon, rules, guess, field)[0]) / best_worth))
        fits = rules.clues(lexicon.table, guess, field)[0] == clue
        left = field[:0] if word == secret else field[fits & (field != guess[0])]
        conflicts = (m for m in history[:made] if rules.clue(m.word, word) != m.clue)
        verdicts.append(
            Verdict(
                word=word,
                clue=clue,
                won=word == secret,
                before=len(field),
                after=len(left),
                skill=skill,
                luck=_luck(lexicon, rules, guess, field, left),
                better=lexicon.words[best[0]] if skill < GOOD_ENOUGH else None,
                ruled_out_by=next(conflicts, None),
                remaining=[lexicon.words[w] for w in offerable(lexicon, left)]
                if len(left) <= FEW
                else [],
            )
        )
        field = left
    return verdicts


@lru_cache(maxsize=4)
def _openings(lexicon: Lexicon, rules: RuleSet) -> tuple[Indices, float]:
    return best_guesses(lexicon, rules, np.flatnonzero(lexicon.weights))


def _luck(
    lexicon: Lexicon, rules: RuleSet, guess: Indices, field: Indices, left: Indices
) -> int | None:
    """The chance of an outcome that leaves more than this one did, with half of the equal ones."""
    others = field[field != guess[0]]
    leaves = clue_chances(lexicon, rules, guess, others, lexicon.weights[others].astype(float))[0]
    leaves = leaves[leaves > 0]
    # A win is one more outcome, which leaves nothing.
    wins = lexicon.weights[field].sum() - leaves.sum()
    if len(leaves) + (wins > 0) == 1:
        return None
    got = lexicon.weights[left].sum()
    equal = leaves[leaves == got].sum() if got else wins
    return round(float(100 * (leaves[leaves > got].sum() + equal / 2) / (leaves.sum() + wins)))
