"""A reason as a run of whole sentences.

The tests read each English sentence back and check its claim against every choice of letters, so a
new one needs a pattern in `tests/support/sentences.py`.

No sentence starts with its letters, since "a second E" would then need a capital.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.wording import alternatives, in_words, listed
from games.wording.clues import Show
from solver.clues import Copy, Move, copies_in
from solver.explain.steps import Argument, Bound, Fact, Reason, Step

# A chain of steps is broken into paragraphs of at least this many characters.
PARAGRAPH = 140


def paragraphs(reason: Reason, show: Show = str.upper) -> list[str]:
    """By default words are as their tiles have them, since it argues from those letters."""
    moves, verdict = [*reason.proof.values()], Fact((reason.letter, 1), reason.verdict == "in")
    teller = _Teller(len(moves[0].word), show)
    if not (argument := reason.argument):
        return [" ".join(teller.without_steps(moves, verdict))]

    cited = [*teller.citing(moves[:-1], argument.earlier)]
    if not argument.cases:
        return _grouped([*cited, *teller.steps(argument.steps, verdict)])
    (opposite,) = argument.cases
    anyway = _grouped([*cited, *teller.steps(argument.steps)])
    *supposed, last = teller.supposing(opposite)
    if not opposite.cases:
        return [*anyway, *_grouped([*supposed, f"{last} {teller.verdict(verdict)}"])]
    split, *cases = teller.both_ways(opposite.cases)
    ending = " ".join([_("Both ways fail."), teller.verdict(verdict)])
    return [*anyway, " ".join([*supposed, last, split]), *cases, ending]


def _grouped(steps: Sequence[str]) -> list[str]:
    groups = [*steps[:1]]
    for place, step in enumerate(steps[1:], 1):
        if min(len(groups[-1]), sum(map(len, steps[place:]))) >= PARAGRAPH:
            groups.append(step)
        else:
            groups[-1] += f" {step}"
    return groups


class _Teller:
    """Words steps in order, and remembers which letters the reader has been told are out."""

    def __init__(self, length: int, show: Show) -> None:
        self.length, self.show, self.out = length, show, set[Copy]()
        # Under a supposition there are more steps, so the simple ones are put more briefly.
        self.brief = False

    # The frame of an argument

    def without_steps(self, moves: Sequence[Move], verdict: Fact) -> Iterator[str]:
        yield _("This one is tricky.")
        if verdict.is_in:
            # Translators: scores is a list such as "DAISY 3 and GAINS 2".
            text = ngettext(
                "Every choice of %(count)s letter that scores %(scores)s includes %(letter)s.",
                "Every choice of %(count)s letters that scores %(scores)s includes %(letter)s.",
                self.length,
            )
        else:
            # Translators: scores is a list such as "DAISY 3 and GAINS 2".
            text = ngettext(
                "No choice of %(count)s letter that scores %(scores)s includes %(letter)s.",
                "No choice of %(count)s letters that scores %(scores)s includes %(letter)s.",
                self.length,
            )
        yield text % {
            "count": in_words(self.length),
            "scores": listed(f"{self.show(word)} {clue}" for word, clue in moves),
            "letter": self._name(verdict.copy),
        }
        yield self.verdict(verdict)

    def citing(self, moves: Sequence[Move], facts: Sequence[Fact]) -> Iterator[str]:
        self._note(facts)
        if facts:
            text = _("Some letters are already settled by %(words)s.")
            yield " ".join([text % {"words": listed(self._words(moves))}, *self._known(facts)])

    def supposing(self, case: Argument) -> list[str]:
        assert case.supposed
        # Translators: in a reason, a letter is "in" if the secret word has it, and "out" if not.
        is_in = _("Suppose %(letter)s were in.")
        return self._case(is_in if case.supposed.is_in else _("Suppose %(letter)s were out."), case)

    def both_ways(self, cases: Sequence[Argument]) -> Iterator[str]:
        """The sentence that splits the argument, and then a paragraph for each case."""
        facts, out = [case.supposed for case in cases if case.supposed], self.out
        # Translators: first as if it were in the secret word, and then as if it were not.
        yield _("Now try %(letter)s both ways.") % {"letter": self._name(facts[0].copy)}
        for fact, case in zip(facts, cases, strict=True):
            self.out = set(out)
            opening = _("If %(letter)s is in:") if fact.is_in else _("If %(letter)s is out:")
            yield " ".join(self._case(opening, case))

    def _case(self, opening: str, case: Argument) -> list[str]:
        assert case.supposed
        self._note([case.supposed])
        self.brief = True
        return [opening % {"letter": self._name(case.supposed.copy)}, *self.steps(case.steps)]

    def steps(self, steps: Sequence[Step], verdict: Fact | None = None) -> Iterator[str]:
        """The sentences of each step. The last ends in the verdict, if one is given."""
        steps = _merged(steps)
        last = steps[-1] if verdict else None
        if zeros := [step for step in steps if _is_zero(step) and step is not last]:
            facts = [fact for step in zeros for fact in step.settles]
            moves = [step.bound.moves[0] for step in zeros]
            if moves[1:]:
                text = _("%(words)s each scored 0.") % {"words": listed(self._words(moves))}
                yield f"{text} {self._so(facts)}"
            else:
                yield self._scored_so(moves[0], facts)
            self._note(facts)
        for step in steps:
            if not step.settles:
                yield " ".join([*self._parts(step.bound), *self._failure(step.bound)])
            elif step not in zeros:
                yield " ".join(self._step(step, verdict if step is last else None))
                self._note(step.settles)

    def _note(self, facts: Iterable[Fact]) -> None:
        for (letter, number), is_in in facts:
            if not is_in:
                self.out |= {(letter, n) for n in range(number, self.length + 1)}

    # A step that settles letters

    def _step(self, step: Step, verdict: Fact | None) -> Iterator[str]:
        bound = step.bound
        so = self.verdict(verdict) if verdict else self._so(step.settles)
        if swap := self._swap(bound):
            yield from [*swap, so]
            return
        if len(bound.moves) == 1 and not bound.parts:
            yield from self._one_score(step, verdict, so)
            return
        yield from self._parts(bound)
        if not bound.moves:
            yield from (self._total(bound.given, self.length), so)
        elif len(bound.moves) == 2 and not bound.parts:
            text = ngettext(
                "Only %(letters)s can count twice.",
                "Only %(letters)s can count twice.",
                _how_many(bound.copies),
            )
            yield from (self._overlap(bound), text % {"letters": self._names(bound.copies)}, so)
        elif bound.at_least:
            yield from self._needs(bound, bound.copies, len(bound.copies))
            if verdict:
                yield so
        else:
            yield from (self._takes(bound), so)

    def _one_score(self, step: Step, verdict: Fact | None, so: str) -> list[str]:
        bound = step.bound
        (move,), copy = bound.moves, step.settles[0].copy
        values, (letter, number) = self._values(move), copy
        needs_all = bound.at_least and bound.number == len(bound.copies)
        if needs_all and self.brief:
            # Translators: as in "IMPLY's 2 can only be I and M". Those letters are then in.
            text = _("%(word)s's %(score)s can only be %(letters)s.")
            return [text % (values | {"letters": self._names(bound.copies)})]
        if move.clue in (0, self.length) or not (bound.at_least or bound.given):
            if not verdict:
                return [self._scored_so(move, step.settles)]
            if verdict.is_in:
                text = _("%(word)s scored %(score)s, so %(letter)s is in the word.")
            else:
                text = _("%(word)s scored %(score)s, so %(letter)s is not in the word.")
            return [text % (values | {"letter": self._name(verdict.copy)})]

        if needs_all:
            text = ngettext(
                "%(word)s scored %(score)s, and only %(letters)s is left.",
                "%(word)s scored %(score)s, and only %(letters)s are left.",
                _how_many(bound.copies),
            )
            values["letters"] = self._names(bound.copies)
        elif bound.at_least:
            text = _(
                "%(word)s scored %(score)s, but without %(letter)s it would get at most %(most)s."
            )
            most = sum(other != letter or n < number for other, n in bound.copies)
            values |= {"letter": self._name(copy), "most": most}
        elif not bound.number:
            # Translators: as in "HOVER's 1 comes from O", a letter that is known to be in.
            text = _("%(word)s's %(score)s comes from %(letters)s.")
            values["letters"] = self._letters(bound.given)
        else:
            text = _("%(word)s scored %(score)s, but %(letters)s would give it %(total)s.")
            copies = [*dict.fromkeys([*(f.copy for f in bound.given), *copies_in(letter * number)])]
            values |= {"letters": self._names(copies), "total": len(copies)}
        return [text % values, so]

    def _swap(self, bound: Bound) -> list[str]:
        """Two guesses that are alike are easiest to compare by the letters that differ."""
        if len(bound.moves) != 1 or len(bound.parts) != 1:
            return []
        (part,) = bound.parts
        if len(part.moves) != 1 or part.parts:
            return []
        (high,), (low,) = (bound.moves, part.moves) if bound.at_least else (part.moves, bound.moves)
        lost = [copy for copy in copies_in(high.word) if copy not in copies_in(low.word)]
        gained = [copy for copy in copies_in(low.word) if copy not in copies_in(high.word)]
        if given := bound.given + part.given:
            if lost[1:] or high.clue != low.clue:
                return []
            score = _("The score stays at %(score)s.") % {"score": high.clue}
        elif lost[1:]:
            text = _("The score drops from %(high)s to %(low)s, as far as it could.")
            score = text % {"high": high.clue, "low": low.clue}
        else:
            text = _("The score drops from %(high)s to %(low)s.")
            score = text % {"high": high.clue, "low": low.clue}
        change = _(
            "Going from %(word)s to %(other_word)s swaps %(letters)s for %(new_letters)s."
        ) % {
            "word": self.show(high.word),
            "other_word": self.show(low.word),
            "letters": self._names(lost),
            "new_letters": self._names(gained),
        }
        return [change, score, *self._known(given)]

    # A step that cannot hold

    def _failure(self, bound: Bound) -> list[str]:
        if not bound.moves:
            return [self._total(bound.given, self.length - bound.number), self._room(self.length)]
        (move,) = bound.moves
        total = move.clue - bound.number + len(bound.copies) * bound.at_least
        if bound.at_least and total:
            text = _("But then %(word)s could score only %(total)s, not %(score)s.")
        elif bound.at_least:
            text = _("But then %(word)s would score 0, not %(score)s.")
        elif not bound.parts:
            text = _("But %(letters)s would give %(word)s %(total)s, and it scored %(score)s.")
        elif bound.given:
            text = _(
                "But with %(letters)s, that would give %(word)s %(total)s, and it scored %(score)s."
            )
        else:
            text = _("But that would give %(word)s %(total)s, and it scored %(score)s.")
        values = self._values(move) | {"total": total, "letters": self._letters(bound.given)}
        return [text % values]

    # What leads up to a step

    def _parts(self, bound: Bound) -> list[str]:
        if not bound.moves:
            return self._counted(bound.parts) if bound.parts else []
        return [text for part in bound.parts for text in (*self._parts(part), *self._part(part))]

    def _counted(self, parts: Sequence[Bound]) -> list[str]:
        """How many different letters some guesses account for."""
        moves = [part.moves[0] for part in parts]
        sentences = [_("%(word)s scored %(score)s.") % self._values(moves[0])]
        for place, (move, part) in enumerate(zip(moves[1:], parts[1:], strict=True), 1):
            values = self._values(move) | {
                "count": in_words(part.number),
                "words": alternatives(self._words(moves[:place])),
            }
            shared = [c for c in copies_in(move.word) if c not in part.copies]
            shared = [copy for copy in shared if (copy, False) not in part.given]
            if part.parts:
                if (leading := " ".join(self._parts(part))) not in sentences:
                    sentences.append(leading)
                text = ngettext(
                    "So %(word)s's %(score)s adds at least %(count)s more, from %(letters)s.",
                    "So %(word)s's %(score)s adds at least %(count)s more, from %(letters)s.",
                    part.number,
                )
                values["letters"] = alternatives(self._each(part.copies))
            elif shared:
                text = ngettext(
                    "%(word)s scored %(score)s and shares only %(letters)s with %(words)s, "
                    "so it adds at least %(count)s more letter.",
                    "%(word)s scored %(score)s and shares only %(letters)s with %(words)s, "
                    "so it adds at least %(count)s more letters.",
                    part.number,
                )
                values["letters"] = self._names(shared)
            elif part.given:
                text = _(
                    "%(word)s scored %(score)s and, with %(letters)s out, "
                    "shares no letter with %(words)s."
                )
                values["letters"] = self._names(_worth_naming(part.given))
            else:
                text = _("%(word)s scored %(score)s and shares no letter with %(words)s.")
            if part.parts or shared:
                sentences += self._known(part.given)
            sentences.append(text % values)
        return sentences

    def _part(self, bound: Bound) -> list[str]:
        copies = [copy for copy in bound.copies if copy not in self.out]
        if len(copies) <= bound.number or not bound.number:
            copies = [*bound.copies]
        if not bound.moves:
            because = self._total(bound.given, self.length - bound.number)
        elif len(bound.moves) == 1 and not bound.parts:
            return self._score_limits(bound, copies)
        elif bound.at_least:
            return self._needs(bound, copies, bound.number)
        else:
            because = self._takes(bound)
        if not bound.number or bound.number == len(copies):
            return [because, self._so([Fact(copy, bound.at_least) for copy in copies])]
        text = ngettext(
            "So at most %(count)s of %(letters)s is in.",
            "So at most %(count)s of %(letters)s are in.",
            bound.number,
        )
        return [because, text % {"count": in_words(bound.number), "letters": self._names(copies)}]

    def _score_limits(self, bound: Bound, copies: Sequence[Copy]) -> list[str]:
        (move,) = bound.moves
        # It goes without saying that a score of 1 holds no second E.
        known = self._known([fact for fact in bound.given if fact.copy[1] <= move.clue])
        if bound.number in (0, len(copies)):
            return [*known, self._scored_so(move, [Fact(copy, bound.at_least) for copy in copies])]
        if bound.at_least:
            text = ngettext(
                "%(word)s scored %(score)s, so at least %(count)s of %(letters)s is in.",
                "%(word)s scored %(score)s, so at least %(count)s of %(letters)s are in.",
                bound.number,
            )
        else:
            text = ngettext(
                "%(word)s scored %(score)s, so at most %(count)s of %(letters)s is in.",
                "%(word)s scored %(score)s, so at most %(count)s of %(letters)s are in.",
                bound.number,
            )
        values = {"count": in_words(bound.number), "letters": self._names(copies)}
        return [*known, text % (self._values(move) | values)]

    # What the scores so far come to

    def _needs(self, bound: Bound, copies: Sequence[Copy], number: int) -> list[str]:
        """One score, or two together, can be reached only with `number` of these."""
        values = {"count": in_words(number), "letters": self._names(copies)}
        if len(bound.moves) == 2:
            if number == len(copies):
                text = ngettext(
                    "So %(letters)s must count twice.",
                    "So %(letters)s must count twice.",
                    _how_many(copies),
                )
            else:
                text = ngettext(
                    "So at least %(count)s of %(letters)s must count twice.",
                    "So at least %(count)s of %(letters)s must count twice.",
                    number,
                )
            return [self._overlap(bound), text % values]
        if number == len(copies):
            text = _("To reach %(score)s, %(word)s then needs %(letters)s.")
        else:
            text = ngettext(
                "To reach %(score)s, %(word)s then needs at least %(count)s of %(letters)s.",
                "To reach %(score)s, %(word)s then needs at least %(count)s of %(letters)s.",
                number,
            )
        return [text % (self._values(bound.moves[0]) | values)]

    def _takes(self, bound: Bound) -> str:
        """How much of a score is spoken for."""
        (move,) = bound.moves
        if bound.number and bound.given:
            text = _("With %(letters)s, that is %(part)s of %(word)s's %(score)s.")
        elif bound.number:
            text = _("That is %(part)s of %(word)s's %(score)s.")
        elif bound.given:
            text = _("With %(letters)s, that uses up %(word)s's %(score)s.")
        else:
            text = _("That uses up %(word)s's %(score)s.")
        values = {"part": move.clue - bound.number, "letters": self._letters(bound.given)}
        return text % (self._values(move) | values)

    def _total(self, given: Sequence[Fact], count: int) -> str:
        """How many of the word's letters are spoken for."""
        if count == self.length and given:
            text = ngettext(
                "With %(letters)s, that is all %(count)s letter.",
                "With %(letters)s, that is all %(count)s letters.",
                count,
            )
        elif count == self.length:
            text = ngettext(
                "That is all %(count)s letter.", "That is all %(count)s letters.", count
            )
        elif given:
            text = ngettext(
                "With %(letters)s, that is %(count)s letter.",
                "With %(letters)s, that is %(count)s letters.",
                count,
            )
        else:
            text = ngettext("That is %(count)s letter.", "That is %(count)s letters.", count)
        return text % {"count": in_words(count), "letters": self._letters(given)}

    def _overlap(self, bound: Bound) -> str:
        one, other = bound.moves
        text = _("%(word)s's %(score)s and %(other_word)s's %(other_score)s add up to %(total)s.")
        values = self._values(one) | {
            "other_word": self.show(other.word),
            "other_score": other.clue,
            "total": one.clue + other.clue,
        }
        elsewhere = [fact for fact in bound.given if fact.is_in]
        return f"{text % values} {self._room(self.length - len(elsewhere), elsewhere)}"

    def _room(self, count: int, besides: Sequence[Fact] = ()) -> str:
        if besides:
            text = ngettext(
                "But the word has only %(count)s letter besides %(letters)s.",
                "But the word has only %(count)s letters besides %(letters)s.",
                count,
            )
        else:
            text = ngettext(
                "But the word has only %(count)s letter.",
                "But the word has only %(count)s letters.",
                count,
            )
        return text % {"count": in_words(count), "letters": self._letters(besides)}

    # Facts

    def verdict(self, fact: Fact) -> str:
        if fact.is_in:
            return _("So %(letter)s is in the word.") % {"letter": self._name(fact.copy)}
        return _("So %(letter)s is not in the word.") % {"letter": self._name(fact.copy)}

    def _so(self, facts: Sequence[Fact]) -> str:
        """The facts are all of one kind."""
        count = _how_many(copies := _worth_naming(facts))
        if facts[0].is_in:
            # Translators: "in" the secret word. The plural follows the number of letters listed.
            text = ngettext("So %(letters)s is in.", "So %(letters)s are in.", count)
        else:
            # Translators: "out" is not in the secret word.
            text = ngettext("So %(letters)s is out.", "So %(letters)s are out.", count)
        return text % {"letters": self._names(copies)}

    def _scored_so(self, move: Move, facts: Sequence[Fact]) -> str:
        count = _how_many(copies := _worth_naming(facts))
        if facts[0].is_in:
            text = ngettext(
                "%(word)s scored %(score)s, so %(letters)s is in.",
                "%(word)s scored %(score)s, so %(letters)s are in.",
                count,
            )
        else:
            text = ngettext(
                "%(word)s scored %(score)s, so %(letters)s is out.",
                "%(word)s scored %(score)s, so %(letters)s are out.",
                count,
            )
        return text % (self._values(move) | {"letters": self._names(copies)})

    def _known(self, facts: Sequence[Fact]) -> Iterator[str]:
        if copies := [fact.copy for fact in facts if fact.is_in]:
            yield ngettext(
                "We know that %(letters)s is in.",
                "We know that %(letters)s are in.",
                _how_many(copies),
            ) % {"letters": self._names(copies)}
        if copies := _worth_naming([fact for fact in facts if not fact.is_in]):
            yield ngettext(
                "We know that %(letters)s is out.",
                "We know that %(letters)s are out.",
                _how_many(copies),
            ) % {"letters": self._names(copies)}

    # Values

    def _values(self, move: Move) -> dict[str, object]:
        return {"word": self.show(move.word), "score": move.clue}

    def _words(self, moves: Iterable[Move]) -> list[str]:
        return [self.show(move.word) for move in moves]

    def _letters(self, facts: Iterable[Fact]) -> str:
        return self._names(fact.copy for fact in facts)

    def _names(self, copies: Iterable[Copy]) -> str:
        """As in "E, R and a second E"."""
        return listed(self._each(copies))

    def _each(self, copies: Iterable[Copy]) -> list[str]:
        return [self._name(copy) for copy in sorted(copies, key=lambda copy: copy[1])]

    def _name(self, copy: Copy) -> str:
        letter, number = self.show(copy[0]), copy[1]
        if number == 1:
            return letter
        if number == 2:
            # Translators: it stands wherever a letter can, so use a form that never inflects.
            return _("a second %(letter)s") % {"letter": letter}
        if number == 3:
            # Translators: it stands wherever a letter can, so use a form that never inflects.
            return _("a third %(letter)s") % {"letter": letter}
        # Translators: a fourth or later copy of a letter in one word.
        return _("%(letter)s number %(number)s") % {"letter": letter, "number": number}


def _how_many(items: Sized) -> int:
    """For a verb that agrees with a list. In Russian, 21 would otherwise be singular."""
    return min(len(items), 2)


def _worth_naming(facts: Sequence[Fact]) -> list[Copy]:
    """A word that lacks a letter lacks a second one too, which goes without saying."""
    return [
        (letter, number)
        for (letter, number), is_in in dict.fromkeys(facts)
        if is_in or Fact((letter, number - 1), False) not in facts
    ]


def _merged(steps: Sequence[Step]) -> list[Step]:
    """A low score rules out each repeat in its guess, which is worth saying only once."""
    merged: list[Step] = []
    for step in steps:
        bound = step.bound
        if merged and merged[-1].bound == bound and not (bound.at_least or bound.given):
            step = Step(bound, merged.pop().settles + step.settles)
        merged.append(step)
    return merged


def _is_zero(step: Step) -> bool:
    scores = [move.clue for move in step.bound.moves]
    return scores == [0] and bool(step.settles) and not step.bound.parts
