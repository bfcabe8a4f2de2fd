"""The figures of a review: the skill and luck of each guess on one side of a finished game.

Skill looks one guess ahead, so even a move from Level 3's book can score under 100. The best guess
is sought among the words that people know and, once few are left, among those that still fit.

A secret that its setter took from outside the lexicon counts as one more rare word, in a copy that
lasts for one review. No player could have looked it up, so it is never named as a better guess.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solver.clues import History, Move, RuleSet
from solver.evaluation import best_guesses, clue_chances, has_polite, offerable, worth_of
from solver.lexicon import Indices, Lexicon, Tier, rarest_secret

# The words that are left are listed once there are no more than this.
FEW = 12
# A better guess is named when the one played had less skill than this.
GOOD_ENOUGH = 90
# A guess with less skill than this may be a turning point.
WEAK = 70


@dataclass(frozen=True)
class Left:
    """The words that could be the secret. None is rare if it was dealt, or had to be common."""

    familiar: int
    rare: int
    # The best known first: the familiar ones if they are few, and the rare ones too if all are.
    words: tuple[str, ...]
    # The last of the rare ones is the secret, which is not in the lexicon.
    unlisted: bool = False

    @property
    def total(self) -> int:
        return self.familiar + self.rare


@dataclass(frozen=True)
class Prospect:
    """What a guess could expect, before its clue."""

    # How many words it would leave, on average and at worst.
    average: float
    worst: int
    chance_to_win: float


@dataclass(frozen=True)
class Comparison:
    # How many words the two were tried on: the familiar ones, or all if there was not a pair.
    among: int
    played: Prospect
    better: Prospect


@dataclass(frozen=True)
class Verdict:
    word: str
    clue: int
    # It was the secret. With equal turns, the game may still have been drawn.
    won: bool
    # How many words of the whole dictionary fit, before this guess and after its clue.
    before: int
    after: int
    # The guess's worth as a share of the best one's, from 0 to 100. The clue plays no part in it,
    # except that nothing is better than finding the secret.
    skill: int
    # How its clue ranks among those it might have had, from 0 to 100. None if it was certain.
    luck: int | None
    better: str | None
    # The first earlier guess whose clue had already ruled this word out.
    ruled_out_by: Move | None
    # Empty while `after` is more than a few. Crude words are left out unless no others fit.
    remaining: list[str]
    # The words that skill, luck and the better guess are judged on.
    left_before: Left
    left_after: Left
    # With the better guess, if there is one.
    comparison: Comparison | None
    # The player knew that no guess could follow it.
    last: bool
    # It missed when no word that we would offer still fitted, so its figures mean nothing.
    past_the_list: bool = False


def review(
    lexicon: Lexicon,
    rules: RuleSet,
    history: History,
    secret: str,
    guess_limit: int | None = None,
    hard: bool = False,
    dealt: bool = False,
    common: bool = False,
) -> list[Verdict]:
    rarest = rarest_counted(lexicon, secret, dealt, common)
    opening = _best_opening(lexicon, rules, rarest)
    if is_unlisted := secret not in lexicon:
        lexicon = lexicon.with_tier(Tier.CRUDE, [secret])  # It weighs as a rare word does.
    # An obscure guess, or one newer than the game's dictionary, is judged but never suggested.
    if added := {move.word for move in history if move.word not in lexicon}:
        lexicon = lexicon.with_tier(Tier.OBSCURE, added)

    fitting, field = np.flatnonzero(lexicon.weights), secrets_up_to(lexicon, rarest)
    unlisted = lexicon.index[secret] if is_unlisted else None
    verdicts = []
    for made, (word, clue) in enumerate(history):
        guess, last = np.array([lexicon.index[word]]), made + 1 == guess_limit
        if word == secret:
            best, skill = int(guess[0]), 100
        elif last:
            best, skill = _judge_last(lexicon, field, guess)
        else:
            best, skill = _judge(lexicon, rules, history[:made], field, guess, hard, opening)
        fits = rules.clues(lexicon.table, guess, fitting)[0] == clue
        still = fitting[:0] if word == secret else fitting[fits & (fitting != guess[0])]
        left = np.intersect1d(field, still, assume_unique=True)
        conflicts = (m for m in history[:made] if rules.clue(m.word, word) != m.clue)
        is_past = is_unlisted and word != secret and not has_polite(lexicon, field)
        is_poor = skill < GOOD_ENOUGH and not is_past
        verdicts.append(
            Verdict(
                word=word,
                clue=clue,
                won=word == secret,
                before=len(fitting),
                after=len(still),
                skill=skill,
                luck=_last_luck(lexicon, field, guess, word == secret)
                if last
                else _luck(lexicon, rules, guess, field, left),
                better=lexicon.words[best] if is_poor else None,
                ruled_out_by=next(conflicts, None),
                remaining=[lexicon.words[w] for w in _listed(lexicon, still, unlisted)]
                if len(still) <= FEW
                else [],
                left_before=_left(lexicon, field, unlisted),
                left_after=_left(lexicon, left, unlisted),
                comparison=_compare(lexicon, rules, field, guess[0], best) if is_poor else None,
                last=last,
                past_the_list=is_past,
            )
        )
        fitting, field = still, left
    return verdicts


def rarest_counted(lexicon: Lexicon, secret: str, dealt: bool, common: bool) -> Tier:
    """The last tier whose words count. All do if the secret has been moved off its list since."""
    rarest = rarest_secret(dealt=dealt, common=common)
    return rarest if lexicon.is_as_familiar(secret, rarest) else Tier.CRUDE


def secrets_up_to(lexicon: Lexicon, rarest: Tier) -> Indices:
    return np.flatnonzero(lexicon.tiers <= rarest)


def _familiar(lexicon: Lexicon, field: Indices) -> Indices:
    return field.compress(lexicon.tiers[field] <= Tier.FAMILIAR)


def _listed(lexicon: Lexicon, field: Indices, unlisted: int | None) -> Indices:
    """An unlisted secret always fits, so no crude word need be shown beside it."""
    if unlisted is None:
        return offerable(lexicon, field)
    return field.compress((lexicon.tiers[field] != Tier.CRUDE) | (field == unlisted))


def _left(lexicon: Lexicon, field: Indices, unlisted: int | None) -> Left:
    familiar = _familiar(lexicon, field)
    listed = _listed(lexicon, field, unlisted) if len(field) <= FEW else familiar
    in_order = sorted(listed, key=lambda word: lexicon.tiers[word]) if len(listed) <= FEW else []
    words = tuple(lexicon.words[word] for word in in_order)
    return Left(
        len(familiar), len(field) - len(familiar), words, unlisted is not None and len(field) > 0
    )


def _chance_of(lexicon: Lexicon, field: Indices, word: int) -> float:
    return float(lexicon.weights[word] * (word in field) / lexicon.weights[field].sum())


def _compare(
    lexicon: Lexicon, rules: RuleSet, field: Indices, played: int, better: int
) -> Comparison:
    familiar = _familiar(lexicon, field)
    among = familiar if len(familiar) > 1 else field

    def prospect(guess: int) -> Prospect:
        clues = rules.clues(lexicon.table, np.array([guess]), among)[0]
        groups = np.bincount(clues[among != guess], minlength=1)
        chance = _chance_of(lexicon, field, guess)
        return Prospect(float((groups**2).sum() / len(among)), int(groups.max()), chance)

    return Comparison(len(among), prospect(played), prospect(better))


def _judge(
    lexicon: Lexicon,
    rules: RuleSet,
    earlier: History,
    field: Indices,
    guess: Indices,
    hard: bool,
    opening: tuple[str, float],
) -> tuple[int, int]:
    """The best guess, and the skill of the one played."""
    if earlier:
        probes = lexicon.probes
        if hard:
            probes = probes[[not rules.ignored_clue(earlier, lexicon.words[w]) for w in probes]]
        choices, worth = best_guesses(lexicon, rules, field, probes)
        best = int(choices[0])
    else:
        best, worth = lexicon.index[opening[0]], opening[1]
    return best, min(100, round(100 * worth_of(lexicon, rules, guess, field)[0] / worth))


def _judge_last(lexicon: Lexicon, field: Indices, guess: Indices) -> tuple[int, int]:
    """With no guess to follow, only a word that could be the secret is of any use."""
    choices = offerable(lexicon, field)
    best = int(choices[lexicon.weights[choices].argmax()])
    chance = lexicon.weights[guess[0]] * (guess[0] in field)
    return best, round(100 * chance / lexicon.weights[best])


@lru_cache(maxsize=8)
def _best_opening(lexicon: Lexicon, rules: RuleSet, rarest: Tier) -> tuple[str, float]:
    """As a word, since a review with an obscure guess numbers the words in its own way."""
    best, worth = best_guesses(lexicon, rules, secrets_up_to(lexicon, rarest))
    return lexicon.words[best[0]], worth


def _last_luck(lexicon: Lexicon, field: Indices, guess: Indices, found: bool) -> int | None:
    """As `_luck`, where every miss is as bad as any other."""
    chance = _chance_of(lexicon, field, guess[0])
    if chance in (0, 1):
        return None
    return round(100 * (1 - chance / 2 if found else (1 - chance) / 2))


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
