"""Help for a player who is stuck, in rising steps. It is given their clues, never the secret."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NotRequired, TypedDict

import numpy as np

from solver.clues import History, Move, RuleSet
from solver.colours import PLACES
from solver.judging import best_guesses, fitting, offerable
from solver.lexicon import Lexicon, Tier, rarest_secret
from solver.phrases import counted, in_capitals
from solver.rulesets import COLOURS
from solver.table import Indices, WordTable

# A clue keeps being ignored when this many of the latest guesses do not fit it.
RECENT_GUESSES = 3
IGNORED_BY = 2
# Guesses are scored this many at a time, so that a very long game takes little memory.
AT_ONCE = 64


class Advice(TypedDict):
    kind: Literal["words_left", "ignored_clue", "letter", "guess"]
    text: str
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

    def _narrowed(self, field: Indices, moves: History) -> Indices:
        """In a table of their own, because the lexicon's has no row for an obscure guess."""
        guessed, words = [move.word for move in moves], [self.lexicon.words[w] for w in field]
        clues = self.rules.clues(WordTable(guessed + words), np.arange(len(moves)))[:, len(moves) :]
        fits = np.equal(clues.T, [move.clue for move in moves]).all(axis=1)
        return field.compress(fits & ~np.isin(words, guessed))

    def _most_familiar(self, field: Indices, tier: Tier) -> Indices:
        familiar = field.compress(self.lexicon.tiers[field] <= tier)
        return familiar if len(familiar) else field


def _words_left(position: Position) -> Advice:
    likely, rarer = len(position.likely), len(position.possible) - len(position.likely)
    rarest = position.lexicon.tiers[position.likely].max()
    sort = "rare" if rarest > Tier.FAMILIAR else "everyday" if position.dealt else "familiar"
    words = f"{'Only ' if likely == 1 else ''}{counted(likely, f'{sort} word')}"
    if not position.history:
        text = f"It could be any of {words}"
    else:
        text = f"{words} {'fits' if likely == 1 else 'fit'} your clues"
    return {
        "kind": "words_left",
        "text": f"{text}, and {counted(rarer, 'rarer one')}." if rarer else f"{text}.",
    }


def _nudge(position: Position) -> Advice:
    return _ignored_clue(position) or _letter(position)


def _ignored_clue(position: Position) -> Advice | None:
    rules, history = position.rules, position.history
    recent = len(history) - RECENT_GUESSES

    def ignoring(place: int) -> list[Move]:
        earlier, later = history[place], history[max(place + 1, recent) :]
        return [move for move in later if rules.clue(earlier.word, move.word) != earlier.clue]

    place = max(range(len(history)), key=lambda place: len(ignoring(place)), default=None)
    if place is None or len(later := ignoring(place)) < IGNORED_BY:
        return None
    earlier = history[place]
    name, yours = earlier.word.upper(), f"Your guesses {in_capitals(m.word for m in later)}"
    if rules is COLOURS:
        conflict = COLOURS.conflict(earlier, later[-1].word)
        text = f"{yours} do not fit the colours of {name}. {conflict}"
    elif earlier.clue:
        shares = f"the word shares exactly {counted(earlier.clue, 'letter')} with it"
        text = f"{name} scored {earlier.clue}, so {shares}. {yours} do not. Try one that does."
    else:
        text = f"{name} scored 0, so none of its letters is in the word. {yours} use some of them."
    return {"kind": "ignored_clue", "text": text}


def _letter(position: Position) -> Advice:
    """The likeliest letter that is not proven yet or, once all are, a place to try one in."""
    words = [position.lexicon.words[word] for word in position.likely]
    proven = position.rules.knowledge(position.history)["proven"]
    tried = {pair for move in position.history for pair in enumerate(move.word)}
    holding = Counter((c, "it") for word in words for c in sorted(set(word)) if c not in proven)
    placed = [pair for word in words for pair in enumerate(word)]
    untried = [pair for pair in placed if pair not in tried] or placed
    placing = Counter((c, f"it as the {PLACES[place]} letter") for place, c in untried)
    (letter, how), count = (holding or placing).most_common(1)[0]
    which = (
        f"{count:,} of the {len(words):,} likeliest words" if words[1:] else "The likeliest word"
    )
    text = f"Think about {letter.upper()}. {which} {'has' if count == 1 else 'have'} {how}."
    return {"kind": "letter", "text": text}


def _good_guess(position: Position) -> Advice:
    # A word that fits every clue may win, and is allowed in hard mode.
    lexicon, likely = position.lexicon, position.likely
    best, _ = best_guesses(lexicon, position.rules, likely, offerable(lexicon, likely))
    guess = best[:1]
    word = lexicon.words[guess[0]]
    merit = "It fits every clue" if position.history else "It could be the word"
    if len(np.unique(position.rules.clues(lexicon.table, guess, likely[likely != guess]))) > 1:
        merit += ", and if it misses, its clue will narrow the search"
    return {"kind": "guess", "text": f"Try {word.upper()}. {merit}.", "word": word}


STEPS = (_words_left, _nudge, _good_guess)
