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


def review(
    lexicon: Lexicon,
    rules: RuleSet,
    history: History,
    secret: str,
    guess_limit: int | None = None,
    hard: bool = False,
) -> list[Verdict]:
    # An obscure guess, or one newer than the game's dictionary, is judged but never suggested.
    if added := {move.word for move in history if move.word not in lexicon}:
        lexicon = lexicon.with_tier(Tier.OBSCURE, added)

    field = np.flatnonzero(lexicon.weights)
    verdicts = []
    for made, (word, clue) in enumerate(history):
        guess = np.array([lexicon.index[word]])
        if made + 1 == guess_limit:
            best, skill = _judge_last(lexicon, field, guess)
        else:
            best, skill = _judge(lexicon, rules, history[:made], field, guess, hard)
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
                better=lexicon.words[best] if skill < GOOD_ENOUGH else None,
                ruled_out_by=next(conflicts, None),
                remaining=[lexicon.words[w] for w in offerable(lexicon, left)]
                if len(left) <= FEW
                else [],
            )
        )
        field = left
    return verdicts


def _judge(
    lexicon: Lexicon, rules: RuleSet, earlier: History, field: Indices, guess: Indices, hard: bool
) -> tuple[int, int]:
    """The best guess, and the skill of the one played."""
    probes = lexicon.probes
    if hard:
        probes = probes[[not rules.ignored_clue(earlier, lexicon.words[word]) for word in probes]]
    best, worth = (
        best_guesses(lexicon, rules, field, probes) if earlier else _openings(lexicon, rules)
    )
    return int(best[0]), min(100, round(100 * worth_of(lexicon, rules, guess, field)[0] / worth))


def _judge_last(lexicon: Lexicon, field: Indices, guess: Indices) -> tuple[int, int]:
    """With no guess to follow, what a word would tell is worth nothing beside its chance to win."""
    choices = offerable(lexicon, field)
    best = int(choices[lexicon.weights[choices].argmax()])
    chance = lexicon.weights[guess[0]] * (guess[0] in field)
    return best, round(100 * chance / lexicon.weights[best])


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
