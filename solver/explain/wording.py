"""A reason in English.

The tests read each sentence back and check its claim against every choice of letters, so a new
form of sentence needs a pattern in `tests/support/sentences.py`.
"""

from collections.abc import Iterable, Iterator, Sequence

from solver.clues import Copy, Move, copies_in
from solver.english import NUMBERS, in_capitals, listed
from solver.explain.steps import Argument, Bound, Fact, Reason, Step

# A chain of steps is broken into paragraphs of at least this many characters.
PARAGRAPH = 140
_ORDINALS = ("a second", "a third", "a fourth", "a fifth", "a sixth", "a seventh", "an eighth")


def paragraphs(reason: Reason) -> list[str]:
    letter, is_in = reason.letter.upper(), reason.verdict == "in"
    verdict = f"{letter} is {'in' if is_in else 'not in'} the word"
    length = len(next(iter(reason.proof.values())).word)
    if not (argument := reason.argument):
        scores = listed(f"{word.upper()} {clue}" for word, clue in reason.proof.values())
        choice = f"{'Every' if is_in else 'No'} choice of {NUMBERS[length]} letters"
        because = f"{choice} that scores {scores} includes {letter}"
        return [f"This one is tricky. {because}, so {verdict}."]

    teller = _Teller(length)
    cited = [*teller.citing([*reason.proof.values()][:-1], argument.earlier)]
    if not argument.cases:
        return _grouped([*cited, *teller.steps(argument.steps, verdict)])
    (opposite,) = argument.cases
    anyway = _grouped([*cited, *teller.steps(argument.steps)])
    supposed = teller.supposing(f"Suppose {letter} were {'out' if is_in else 'in'}.", opposite)
    if not opposite.cases:
        return [*anyway, *_grouped([*supposed[:-1], f"{supposed[-1]} So {verdict}."])]
    facts = [case.supposed for case in opposite.cases if case.supposed]
    cases = [
        " ".join(_Teller(length, teller.out).supposing(f"If {_stated([fact])}:", case))
        for fact, case in zip(facts, opposite.cases, strict=True)
    ]
    split = " ".join([*supposed, f"Now try {_letters(facts[:1])} both ways."])
    return [*anyway, split, *cases, f"Both ways fail, so {verdict}."]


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

    def __init__(self, length: int, out: Iterable[Copy] = ()) -> None:
        self.length, self.out = length, set(out)
        # Under a supposition there are more steps, so the simple ones are put more briefly.
        self.brief = False

    def citing(self, moves: Sequence[Move], facts: Sequence[Fact]) -> Iterator[str]:
        self._note(facts)
        kinds = ([fact for fact in facts if fact.is_in == is_in] for is_in in (True, False))
        if shown := " and that ".join(_stated(kind) for kind in kinds if kind):
            words = in_capitals(move.word for move in moves)
            yield f"{words} already show{'' if moves[1:] else 's'} that {shown}."

    def supposing(self, opening: str, case: Argument) -> list[str]:
        self._note(filter(None, [case.supposed]))
        self.brief = True
        return [opening, *self.steps(case.steps)]

    def steps(self, steps: Sequence[Step], verdict: str | None = None) -> Iterator[str]:
        """The sentences of each step. The last ends in the verdict, if one is given."""
        steps = _merged(steps)
        last = steps[-1] if verdict else None
        if zeros := [step for step in steps if _is_zero(step) and step is not last]:
            facts = [fact for step in zeros for fact in step.settles]
            words = in_capitals(step.bound.moves[0].word for step in zeros)
            yield f"{words} scored 0, so {_stated(facts)}."
            self._note(facts)
        for step in steps:
            if not step.settles:
                yield " ".join([*self._parts(step.bound), f"But {self._failure(step.bound)}."])
            elif step not in zeros:
                yield " ".join(self._step(step, verdict if step is last else None))
                self._note(step.settles)

    def _note(self, facts: Iterable[Fact]) -> None:
        for (letter, number), is_in in facts:
            if not is_in:
                self.out |= {(letter, n) for n in range(number, self.length + 1)}

    def _step(self, step: Step, verdict: str | None) -> Iterator[str]:
        bound, so = step.bound, f", so {verdict or _stated(step.settles)}."
        if swap := _swap(bound):
            yield swap + so
            return
        yield from self._parts(bound)
        if bound.at_least and not verdict and len(step.settles) == len(bound.copies):
            so = f", so {'they are' if bound.copies[1:] else 'it is'} in."

        if not bound.moves:
            because = f"{_total(bound)} all {NUMBERS[self.length]} letters"
        elif len(bound.moves) == 2 and bound.parts:
            because = f"{self._overlap(bound)}. So {_named(bound.copies)} must count twice as well"
            so = so if verdict else "."
        elif len(bound.moves) == 2:
            because = f"{self._overlap(bound)}. Only {_named(bound.copies)} can count twice"
        elif self.brief and not bound.parts and bound.number == len(bound.copies) * bound.at_least:
            (move,) = bound.moves
            if bound.at_least:
                because, so = f"{_score(move)} can only be {_named(bound.copies)}", "."
            else:
                because = (
                    f"{_score(move)} is {_letters(bound.given)}" if move.clue else _scored(move)
                )
        elif not bound.parts:
            because = self._one_score(bound, step.settles[0].copy)
        elif bound.at_least:
            because, so = f"{_to_reach(bound)} {_named(bound.copies)}", so if verdict else "."
        else:
            because = _with(bound.given, f"that uses up {_score(bound.moves[0])}")
        yield _capital(because + so)

    def _one_score(self, bound: Bound, copy: Copy) -> str:
        (move,), (letter, number) = bound.moves, copy
        if move.clue in (0, self.length):
            return _scored(move)
        if bound.at_least and bound.number == len(bound.copies):
            return f"{_scored(move)}, and only {_named(bound.copies)} {_is(bound.copies)} left"
        if bound.at_least:
            most = sum(other != letter or n < number for other, n in bound.copies)
            could = f"could score only {most}" if most else "could not score"
            return f"{_scored(move)}, and without {_named([copy])} it {could}"
        if not bound.number:
            those = "that one is" if move.clue == 1 else "those are"
            return f"{_scored(move)}, and {those} {_letters(bound.given)}"
        if not bound.given:
            return f"{move.word.upper()} scored only {move.clue}"
        copies = [*dict.fromkeys([*(f.copy for f in bound.given), *copies_in(letter * number)])]
        return f"{_scored(move)}, but {_named(copies)} would give it {len(copies)}"

    def _failure(self, bound: Bound) -> str:
        if not bound.moves:
            return (
                f"{_total(bound)} {_spelt(self.length - bound.number)} letters, which is too many"
            )
        ((word, clue),) = bound.moves
        if bound.at_least:
            most = clue - bound.number + len(bound.copies)
            could = f"could score only {most}" if most else "would score 0"
            return f"then {word.upper()} {could}, not {clue}"
        letters = _with(bound.given, "that") if bound.parts else _letters(bound.given)
        scored = f"only {clue}" if clue else "0"
        return f"{letters} would give {word.upper()} {clue - bound.number}, and it scored {scored}"

    def _parts(self, bound: Bound) -> list[str]:
        """The sentences that lead up to a bound."""
        if not bound.moves:
            return self._counted(bound.parts) if bound.parts else []
        leading = (text for part in bound.parts for text in (*self._parts(part), self._part(part)))
        return [*leading]

    def _counted(self, parts: Sequence[Bound]) -> list[str]:
        """How many different letters some guesses account for."""
        (first,), *_ = (part.moves for part in parts)
        sentences = [f"{_scored(first)}."]
        for place, part in enumerate(parts[1:]):
            (move,) = part.moves
            adds = f"adds at least {NUMBERS[part.number]} more"
            if part.parts:
                sentences += [text for text in self._parts(part) if text not in sentences]
                given = f", as {_stated(part.given)}" if part.given else ""
                some = listed(_each(part.copies), "or")
                sentences.append(f"So {_score(move)} {adds}, from {some}{given}.")
                continue
            shared = [c for c in copies_in(move.word) if c not in part.copies]
            shared = [copy for copy in shared if (copy, False) not in part.given]
            earlier = "those two" if place else first.word.upper()
            aside = f", with {listed(_each(_missing(part.given)))} out," if part.given else ""
            shares = f"only {_named(shared)}" if shared else "no letter"
            so = f", so it {adds}" if shared else ""
            sentences.append(f"{_scored(move)} and{aside} shares {shares} with {earlier}{so}.")
        return sentences

    def _part(self, bound: Bound) -> str:
        copies = [copy for copy in bound.copies if copy not in self.out]
        if len(copies) <= bound.number or not bound.number:
            copies = [*bound.copies]
        limit = "at least" if bound.at_least else "at most"
        some = f"{limit} {NUMBERS[bound.number]} of {listed(_each(copies))}"
        are_in = f"{some} {'is' if bound.number == 1 else 'are'} in"
        if bound.number in (0, len(copies)):
            some = _named(copies)
            are_in = _stated([Fact(copy, bound.at_least) for copy in copies])

        if not bound.moves:
            text = f"{_total(bound)} {NUMBERS[self.length - bound.number]} letters, so {are_in}"
        elif len(bound.moves) == 2:
            text = f"{self._overlap(bound)}, so {some} must count twice"
        elif not bound.parts:
            (move,) = bound.moves
            # It goes without saying that a score of 1 holds no second E.
            given = [fact for fact in bound.given if fact.copy[1] <= move.clue]
            text = f"{_scored(move)}{f', and {_stated(given)}' if given else ''}, so {are_in}"
        elif bound.at_least:
            text = f"{_to_reach(bound)} {some}"
        else:
            (move,) = bound.moves
            takes = f"is {move.clue - bound.number} of" if bound.number else "uses up"
            text = _with(bound.given, f"that {takes} {_score(move)}, so {are_in}")
        return _capital(f"{text}.")

    def _overlap(self, bound: Bound) -> str:
        elsewhere = [fact for fact in bound.given if fact.is_in]
        room = self.length - len(elsewhere)
        letters = f"only {NUMBERS[room]} letter{'s' * (room != 1)}"
        besides = f" besides {_letters(elsewhere)}" if elsewhere else ""
        total = sum(move.clue for move in bound.moves)
        scores = listed(map(_score, bound.moves))
        return f"{scores} add up to {total}, but the word has {letters}{besides}"


def _swap(bound: Bound) -> str | None:
    """Two guesses that are alike are easiest to compare by the letters that differ."""
    if len(bound.moves) != 1 or len(bound.parts) != 1:
        return None
    (part,) = bound.parts
    if len(part.moves) != 1 or part.parts:
        return None
    (high,), (low,) = (bound.moves, part.moves) if bound.at_least else (part.moves, bound.moves)
    lost = [copy for copy in copies_in(high.word) if copy not in copies_in(low.word)]
    gained = [copy for copy in copies_in(low.word) if copy not in copies_in(high.word)]
    change = f"Going from {high.word.upper()} to {low.word.upper()}"
    change += f" swaps {_named(lost)} for {_named(gained)}"
    if not (given := bound.given + part.given):
        fully = ", as far as it could" if lost[1:] else ""
        return f"{change}. The score drops from {high.clue} to {low.clue}{fully}"
    if len(lost) == 1 and high.clue == low.clue:
        return f"{change}, and the score stays at {high.clue}. {_capital(_stated(given))}"
    return None


def _total(bound: Bound) -> str:
    """The start of a clause that ends in a number of letters."""
    return _with(bound.given, "that is") if bound.parts else f"{_letters(bound.given)} make"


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


def _scored(move: Move) -> str:
    return f"{move.word.upper()} scored {move.clue}"


def _score(move: Move) -> str:
    return f"{move.word.upper()}'s {move.clue}"


def _to_reach(bound: Bound) -> str:
    ((word, clue),) = bound.moves
    also = "also " if any(part.number for part in bound.parts) else ""
    return f"To reach {clue}, {word.upper()} {also}needs"


def _is(copies: Sequence[Copy]) -> str:
    return "are" if copies[1:] else "is"


def _named(copies: Sequence[Copy]) -> str:
    """As in "K, two Es and a second R"."""
    names = []
    for letter in dict.fromkeys(letter for letter, _ in copies):
        numbers = sorted(number for other, number in copies if other == letter)
        if len(numbers) == numbers[-1] > 1:
            names.append(f"{NUMBERS[len(numbers)]} {letter.upper()}s")
        else:
            names += [_copy(letter, number) for number in numbers]
    return listed(sorted(names, key=lambda name: name.startswith(_ORDINALS)))


def _copy(letter: str, number: int) -> str:
    return f"{_ORDINALS[number - 2]} {letter.upper()}" if number > 1 else letter.upper()


def _spelt(number: int) -> str:
    """Scores at eight letters can add up to far more than ten."""
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def _letters(facts: Sequence[Fact]) -> str:
    return _named([fact.copy for fact in facts])


def _each(copies: Sequence[Copy]) -> list[str]:
    """As in "E, R and a second E", where "two Es" would not say that each counts by itself."""
    return [_named([copy]) for copy in sorted(copies, key=lambda copy: copy[1])]


def _missing(facts: Sequence[Fact]) -> list[Copy]:
    """A word that lacks a letter lacks a second one too, which goes without saying."""
    missing = dict.fromkeys(fact.copy for fact in facts)
    return [(letter, number) for letter, number in missing if (letter, number - 1) not in missing]


def _with(given: Sequence[Fact], clause: str) -> str:
    return f"with {_letters(given)}, {clause}" if given else clause


def _stated(facts: Sequence[Fact]) -> str:
    """As in "B and A are out". The facts are all of one kind."""
    if facts[0].is_in:
        return f"{_letters(facts)} {_is([fact.copy for fact in facts])} in"
    return f"{listed(_each(_missing(facts)))} {_is(_missing(facts))} out"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
