"""What a review dwells on: the turning points, with what the clues showed, or the best moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from solver.clues import History, Move, RuleSet
from solver.explain.reasons import reason_for
from solver.explain.steps import Reason
from solver.lexicon import Lexicon, Tier
from solver.review import GOOD_ENOUGH, WEAK, Verdict
from solver.rulesets import COUNTS

MOST_TURNING_POINTS = 2

# The first three are about some letters, and the rest about the guess as a whole.
Kind = Literal["proved", "left_out", "wasted", "ruled_out", "repeats", "not_everyday", "not_common"]


@dataclass(frozen=True)
class Deduction:
    kind: Kind
    letters: tuple[str, ...] = ()
    # How the clues show it, and the numbers of the guesses that do.
    reason: Reason | None = None
    guesses: tuple[int, ...] = ()
    # Its one guess also rules out the word that was played, which is the better reason to give.
    rules_it_out: bool = False


@dataclass(frozen=True)
class TurningPoint:
    # The guess's number, from 1.
    guess: int
    # The letters that the earlier clues had settled.
    proven: dict[str, int]
    impossible: list[str]
    deductions: list[Deduction]


def turning_points(
    lexicon: Lexicon, rules: RuleSet, verdicts: Sequence[Verdict], rarest: Tier
) -> list[TurningPoint]:
    points, alphabet = [], lexicon.word_set.alphabet
    for number in _turning_guesses(verdicts):
        verdict = verdicts[number - 1]
        earlier = [Move(before.word, before.clue) for before in verdicts[: number - 1]]
        known = rules.knowledge(earlier, alphabet)
        impossible = known.get("impossible", known["absent"])
        deductions = _settled_letters(
            rules, alphabet, earlier, verdict, known["proven"], impossible
        )
        if verdict.ruled_out_by:
            # That is no fault if the better guess could not be the secret either.
            if verdict.comparison and verdict.comparison.better.chance_to_win:
                _add_contradiction(deductions, earlier.index(verdict.ruled_out_by) + 1)
        elif _tests_too_few_letters(verdict):
            deductions.append(Deduction("repeats"))
        elif rarest <= Tier.FAMILIAR and not lexicon.is_as_familiar(verdict.word, rarest):
            deductions.append(
                Deduction("not_everyday" if rarest is Tier.EVERYDAY else "not_common")
            )
        points.append(TurningPoint(number, known["proven"], impossible, deductions))
    return points


def _turning_guesses(verdicts: Sequence[Verdict]) -> list[int]:
    """The numbers of the weakest guesses, in order. Missing one word twice is a single lesson."""
    weak = [
        (v.skill, n, v.better) for n, v in enumerate(verdicts, 1) if v.better and v.skill < WEAK
    ]
    lessons: dict[str, int] = {}
    for _skill, number, better in sorted(weak):
        lessons.setdefault(better, number)
    return sorted(list(lessons.values())[:MOST_TURNING_POINTS])


def _tests_too_few_letters(verdict: Verdict) -> bool:
    """Repeating one is no fault among a few words, or when no guess can follow."""
    repeats = len(set(verdict.word)) < len(verdict.word)
    return repeats and not (verdict.left_before.words or verdict.last)


def _settled_letters(
    rules: RuleSet,
    alphabet: str,
    earlier: History,
    verdict: Verdict,
    proven: Collection[str],
    impossible: Collection[str],
) -> list[Deduction]:
    """A guess is blamed for ignoring them only where the better guess heeds them more."""

    def explained(kind: Kind, letters: list[str]) -> Deduction:
        """With the reason for whichever letter is the easiest to settle. Colours need none."""
        reasons = [reason_for(earlier, letter, alphabet) for letter in letters if rules is COUNTS]
        easiest = min(filter(None, reasons), key=lambda reason: reason.effort, default=None)
        if easiest is None:
            showing = (n for n, move in enumerate(earlier, 1) if set(move.word) & set(letters))
            return Deduction(kind, tuple(letters), guesses=tuple(showing))
        return Deduction(kind, tuple(letters), easiest, tuple(easiest.proof))

    def missing_from(word: str) -> list[str]:
        return sorted(set(proven) - set(word))

    def wasted_by(word: str) -> list[str]:
        return [letter for letter in dict.fromkeys(word) if letter in impossible]

    word, better, deductions = verdict.word, verdict.better or "", []
    if len(missing := missing_from(word)) > len(missing_from(better)):
        deductions.append(explained("left_out", missing))
    elif proven:
        deductions.append(explained("proved", sorted(proven)))
    if len(wasted := wasted_by(word)) > len(wasted_by(better)):
        deductions.append(explained("wasted", wasted))
    return deductions


def _add_contradiction(deductions: list[Deduction], number: int) -> None:
    """If a deduction rests on that clue alone, this is its reason and not a second point."""
    for place, found in enumerate(deductions):
        if found.guesses == (number,):
            deductions[place] = replace(found, reason=None, rules_it_out=True)
            return
    deductions.append(Deduction("ruled_out", guesses=(number,)))


def best_moment(verdicts: Sequence[Verdict], unearned: Collection[int] = ()) -> int | None:
    """The number of the strong guess that cut the words down most, or else of the secret."""

    def merit(entry: tuple[int, Verdict]) -> tuple[bool, float]:
        number, verdict = entry
        if verdict.won:
            return False, 0
        cut = verdict.left_before.total / verdict.left_after.total
        # An opening can be learnt by heart, so a later guess that did well comes first.
        return number > 1 and cut > 2, cut

    strong = [
        (number, verdict)
        for number, verdict in enumerate(verdicts, 1)
        if verdict.skill >= GOOD_ENOUGH
        and number not in unearned
        and not verdict.past_the_list
        # What a last guess cuts down is of no use.
        and (verdict.won or not verdict.last)
    ]
    return max(strong, key=merit)[0] if strong else None
