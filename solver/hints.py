"""Help for a player who is stuck, in rising steps. It is given their clues, never the secret.

The first step counts the words that fit. The second points to a clue that keeps being ignored, or
else to a letter. The third suggests the most informative word that fits and follows the second.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from solver.clues import History, Move, RuleSet
from solver.evaluation import SAMPLE_SIZE, fitting, has_polite, offerable, worth_of
from solver.lexicon import Indices, Lexicon, Tier, WordTable, rarest_secret
from solver.rulesets import COLOURS

# A clue keeps being ignored when this many of the latest guesses do not fit it.
RECENT_GUESSES = 3
IGNORED_BY = 2
# Guesses are scored this many at a time, so that a very long game takes little memory.
AT_ONCE = 64

Kind = Literal["words_left", "ignored_clue", "letter", "guess"]
# One thing that a hint says: a `code`, and its values. Games store these, so none may change.
Finding = dict[str, Any]


class Advice(TypedDict):
    kind: Kind
    findings: list[Finding]
    # The word that advice of the kind `guess` suggests.
    word: NotRequired[str]


@dataclass(frozen=True)
class Position:
    lexicon: Lexicon
    rules: RuleSet
    history: History
    # The site chose the secret, so it is an everyday word.
    dealt: bool
    # The game allowed only common secrets.
    common: bool = False
    # Its setter was free to choose a secret that the lexicon lacks.
    any_word: bool = False
    # Words that are suggested only if no other fits.
    avoid: frozenset[str] = frozenset()

    @cached_property
    def possible(self) -> Indices:
        first = [move for move in self.history[:AT_ONCE] if move.word in self.lexicon]
        field = fitting(self.lexicon, self.rules, first, first)
        rest = [move for move in self.history if move not in first]
        for start in range(0, len(rest), AT_ONCE):
            field = self._narrowed(field, rest[start : start + AT_ONCE])
        return self._most_familiar(field, rarest_secret(dealt=self.dealt, common=self.common))

    @cached_property
    def likely(self) -> Indices:
        """The possible words that people know, or all of them if there are none."""
        return self._most_familiar(self.possible, Tier.FAMILIAR)

    @cached_property
    def offered(self) -> Indices:
        """The likely words that a hint may lead to."""
        polite = offerable(self.lexicon, self.likely)
        wanted = polite.compress([self.lexicon.words[word] not in self.avoid for word in polite])
        return wanted if len(wanted) else polite

    def _narrowed(self, field: Indices, moves: History) -> Indices:
        """In a table of their own, because the lexicon's has no row for an obscure guess."""
        guessed, words = [move.word for move in moves], [self.lexicon.words[w] for w in field]
        table = WordTable(guessed + words, self.lexicon.word_set)
        clues = self.rules.clues(table, np.arange(len(moves)))[:, len(moves) :]
        fits = np.equal(clues.T, [move.clue for move in moves]).all(axis=1)
        return field.compress(fits & ~np.isin(words, guessed))

    def _most_familiar(self, field: Indices, tier: Tier) -> Indices:
        familiar = field.compress(self.lexicon.tiers[field] <= tier)
        return familiar if len(familiar) else field


def _words_left(position: Position) -> Advice:
    likely, rarer = len(position.likely), len(position.possible) - len(position.likely)
    rarest = position.lexicon.tiers[position.likely].max()
    tier = "rare" if rarest > Tier.FAMILIAR else "everyday" if position.dealt else "familiar"
    findings: list[Finding] = [
        {"code": "words_left", "count": likely, "tier": tier, "has_clues": bool(position.history)}
    ]
    if rarer:
        findings.append({"code": "rarer_words", "count": rarer})
    return {"kind": "words_left", "findings": findings}


@dataclass(frozen=True)
class _IgnoredClue:
    move: Move
    ignored_by: list[Move]


@dataclass(frozen=True)
class _Letter:
    letter: str
    # Counted from 0. With none, it may go anywhere.
    place: int | None = None

    def is_in(self, word: str) -> bool:
        return self.letter in word if self.place is None else word[self.place] == self.letter

    def finding(self, code: str) -> Finding:
        place = None if self.place is None else self.place + 1
        return {"code": code, "letter": self.letter, "place": place}


def _lead(position: Position) -> _IgnoredClue | _Letter:
    """What the second hint points to, and the third follows up."""
    return _ignored_clue(position) or _likeliest_letter(position)


def _ignored_clue(position: Position) -> _IgnoredClue | None:
    rules, history = position.rules, position.history
    recent = len(history) - RECENT_GUESSES

    def ignoring(place: int) -> list[Move]:
        earlier, later = history[place], history[max(place + 1, recent) :]
        return [move for move in later if rules.clue(earlier.word, move.word) != earlier.clue]

    place = max(range(len(history)), key=lambda place: len(ignoring(place)), default=None)
    if place is None or len(later := ignoring(place)) < IGNORED_BY:
        return None
    return _IgnoredClue(history[place], later)


def _likeliest_letter(position: Position) -> _Letter:
    """The likeliest letter that is not proven yet or, once all are, a place to try one in."""
    lexicon = position.lexicon
    words = [lexicon.words[word] for word in position.offered]
    proven = position.rules.knowledge(position.history, lexicon.word_set.alphabet)["proven"]
    if holding := Counter(c for word in words for c in sorted(set(word)) if c not in proven):
        return _Letter(holding.most_common(1)[0][0])
    tried = {pair for move in position.history for pair in enumerate(move.word)}
    placed = [pair for word in words for pair in enumerate(word)]
    untried = [pair for pair in placed if pair not in tried] or placed
    place, letter = Counter(untried).most_common(1)[0][0]
    return _Letter(letter, place)


def _having(position: Position, lead: _Letter, words: Indices) -> Indices:
    return words.compress([lead.is_in(position.lexicon.words[word]) for word in words])


def _nudge(position: Position) -> Advice:
    if isinstance(lead := _lead(position), _IgnoredClue):
        return {"kind": "ignored_clue", "findings": _reminder(position.rules, lead)}
    # Of the words that the first hint counted.
    share = {"having": len(_having(position, lead, position.likely)), "count": len(position.likely)}
    findings = [lead.finding("try_letter"), lead.finding("words_with_letter") | share]
    return {"kind": "letter", "findings": findings}


def _reminder(rules: RuleSet, lead: _IgnoredClue) -> list[Finding]:
    earlier, later = lead.move, [move.word for move in lead.ignored_by]
    if rules is COLOURS:
        return [
            {"code": "ignored_colours", "word": earlier.word, "words": later},
            {"code": "conflict", "conflict": COLOURS.conflict(earlier, later[-1])._asdict()},
        ]
    return [{"code": "ignored_score", "word": earlier.word, "count": earlier.clue, "words": later}]


def _good_guess(position: Position) -> Advice:
    # A word that fits every clue may win, and is allowed in hard mode.
    lexicon, rules, likely = position.lexicon, position.rules, position.likely
    guesses = position.offered
    if isinstance(lead := _lead(position), _Letter):
        guesses = _having(position, lead, guesses)
        merits = [lead.finding("has_letter")]
        if position.history:
            merits.append({"code": "fits_clues"})
    elif rules is COLOURS:
        merits = [{"code": "heeds_colours", "word": lead.move.word}]
    else:
        merits = [{"code": "heeds_score", "word": lead.move.word, "count": lead.move.clue}]
    worth = worth_of(lexicon, rules, guesses, likely, sampled=len(likely) > SAMPLE_SIZE)
    guess = guesses[[worth.argmax()]]
    if len(np.unique(rules.clues(lexicon.table, guess, likely[likely != guess]))) > 1:
        merits.append({"code": "narrows"})
    word = lexicon.words[guess[0]]
    findings = [{"code": "try_word", "word": word}, *merits]
    return {"kind": "guess", "findings": findings, "word": word}


STEPS = (_words_left, _nudge, _good_guess)


def advise(position: Position, step: int) -> Advice:
    """The first step is 0."""
    if position.any_word and not has_polite(position.lexicon, position.possible):
        return _past_the_list(position, step)
    advice = STEPS[step](position)
    if position.any_word and step == 0:
        advice["findings"].append({"code": "may_be_unlisted"})
    return advice


def _past_the_list(position: Position, step: int) -> Advice:
    """With no word to point to, only the clues are left."""
    if step == 0:
        return {"kind": "words_left", "findings": [{"code": "no_word"}]}
    if step == 2:
        return {"kind": "words_left", "findings": [{"code": "same_secret"}]}
    known = position.rules.knowledge(position.history, position.lexicon.word_set.alphabet)
    if known["proven"]:
        return {"kind": "letter", "findings": [{"code": "proven", "letters": [*known["proven"]]}]}
    return {"kind": "letter", "findings": [{"code": "try_new_letters"}]}
