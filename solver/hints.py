"""Help for a player who is stuck, in rising steps. It is given their clues, never the secret.

The first step counts the words that fit. The second points to a clue that keeps being ignored, or
else to a letter. The third suggests the most informative word that fits and follows the second.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NotRequired, TypedDict

import numpy as np

from solver.clues import History, Move, RuleSet
from solver.english import PLACES, counted, in_capitals
from solver.evaluation import SAMPLE_SIZE, fitting, has_polite, offerable, worth_of
from solver.lexicon import Indices, Lexicon, Tier, WordTable, rarest_secret
from solver.rulesets import COLOURS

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

    def __str__(self) -> str:
        if self.place is None:
            return f"the letter {self.letter.upper()}"
        return f"{self.letter.upper()} as its {PLACES[self.place]} letter"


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
        return {"kind": "ignored_clue", "text": _reminder(position.rules, lead)}
    # "Those" are the words that the first hint counted.
    count, total = len(_having(position, lead, position.likely)), len(position.likely)
    there = "" if lead.place is None else " there"
    if total == 1:
        why = f"That one word has it{there}"
    elif count == total:
        why = f"{'Both' if total == 2 else 'All'} of those words have it{there}"
    else:
        why = f"It is{there} in {count:,} of those {total:,} words"
    return {"kind": "letter", "text": f"Try a word with {lead}. {why}."}


def _reminder(rules: RuleSet, lead: _IgnoredClue) -> str:
    earlier, later = lead.move, lead.ignored_by
    name, yours = earlier.word.upper(), f"Your guesses {in_capitals(m.word for m in later)}"
    if rules is COLOURS:
        conflict = COLOURS.conflict(earlier, later[-1].word)
        return f"{yours} do not fit the colours of {name}. {conflict}"
    if earlier.clue:
        shares = f"the word shares exactly {counted(earlier.clue, 'letter')} with it"
        return f"{name} scored {earlier.clue}, so {shares}. {yours} do not. Try one that does."
    return f"{name} scored 0, so none of its letters is in the word. {yours} use some of them."


def _good_guess(position: Position) -> Advice:
    # A word that fits every clue may win, and is allowed in hard mode.
    lexicon, rules, likely = position.lexicon, position.rules, position.likely
    guesses = position.offered
    if isinstance(lead := _lead(position), _Letter):
        guesses = _having(position, lead, guesses)
        merit = f"It has {lead}{' and fits all your clues' if position.history else ''}."
    else:
        merit = f"It {_heeds(rules, lead.move)}, and fits your other clues too."
    worth = worth_of(lexicon, rules, guesses, likely, sampled=len(likely) > SAMPLE_SIZE)
    guess = guesses[[worth.argmax()]]
    if len(np.unique(rules.clues(lexicon.table, guess, likely[likely != guess]))) > 1:
        merit += " Even a miss will narrow the search."
    word = lexicon.words[guess[0]]
    return {"kind": "guess", "text": f"Try {word.upper()}. {merit}", "word": word}


def _heeds(rules: RuleSet, move: Move) -> str:
    if rules is COLOURS:
        return f"fits the colours of {move.word.upper()}"
    letters = f"exactly {counted(move.clue, 'letter')}" if move.clue else "no letter"
    return f"shares {letters} with {move.word.upper()}"


STEPS = (_words_left, _nudge, _good_guess)


def advise(position: Position, step: int) -> Advice:
    """The first step is 0."""
    if position.any_word and not has_polite(position.lexicon, position.possible):
        return _past_the_list(position, step)
    advice = STEPS[step](position)
    if position.any_word and step == 0:
        advice["text"] += " The secret may also be a word that is not on our list."
    return advice


def _past_the_list(position: Position, step: int) -> Advice:
    """With no word to point to, only the clues are left."""
    if step == 0:
        text = "We have no word to offer that fits your clues. The secret may be a name."
        return {"kind": "words_left", "text": text}
    if step == 2:
        text = "The secret is the same as in your last try. Go back to that game to see it."
        return {"kind": "words_left", "text": text}
    known = position.rules.knowledge(position.history, position.lexicon.word_set.alphabet)
    if known["proven"]:
        return {"kind": "letter", "text": f"Your clues prove {in_capitals(known['proven'])}."}
    return {"kind": "letter", "text": "Try a word with letters that you have not tested yet."}
