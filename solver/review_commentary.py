"""What a review says: a sentence or two on each guess, and the turning points or the best moment.

Each sentence names the word that it is about, and none says "you", since it may be of either side.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from solver.clues import History, Move, RuleSet
from solver.english import counted, in_capitals
from solver.explain.reasons import reason_for
from solver.explain.wording import paragraphs
from solver.lexicon import Lexicon, Tier
from solver.review import GOOD_ENOUGH, WEAK, Comparison, Left, Verdict
from solver.rulesets import COLOURS, COUNTS

MOST_TURNING_POINTS = 2
# Why a word that fitted could not be the secret, by the last tier that a secret could be from.
_NEVER_SECRET = {
    Tier.EVERYDAY: "the site deals only everyday words",
    Tier.FAMILIAR: "this game allowed only common secrets",
}


@dataclass(frozen=True)
class Deduction:
    text: str
    # How the clues show it, and the numbers of the guesses that do.
    because: str | None = None
    guesses: tuple[int, ...] = ()


@dataclass(frozen=True)
class TurningPoint:
    # The guess's number, from 1.
    guess: int
    # The letters that the earlier clues had settled.
    proven: dict[str, int]
    impossible: list[str]
    deductions: list[Deduction]


@dataclass(frozen=True)
class BestMoment:
    guess: int
    text: str


def words_left(left: Left, everyday: bool) -> str:
    """Such as "2 familiar words (CLERK and CREEK) and 9 rare words"."""
    rare = left.words[left.familiar :]
    groups = (
        (left.familiar, _kind(everyday), left.words[: left.familiar]),
        (left.rare - left.unlisted, "rare", rare[:-1] if left.unlisted else rare),
    )
    parts = []
    for number, kind, words in groups:
        some = "" if len(words) == number else "including "
        if number:
            parts.append(
                _counted(number, kind) + (f" ({some}{in_capitals(words)})" if words else "")
            )
    if left.unlisted:
        return f"{' and '.join(parts)}, besides the secret" if parts else "no word on our list"
    return " and ".join(parts)


def outcome(verdict: Verdict, rarest: Tier, any_word: bool = False) -> str:
    """It never says that a guess won, because with equal turns the secret may only draw."""
    word, before, everyday = verdict.word.upper(), verdict.left_before, rarest is Tier.EVERYDAY
    if not verdict.won:
        missed = "was the last guess, and missed. It " if verdict.last else ""
        return f"{word} {missed}left {words_left(verdict.left_after, everyday)}."
    if before.unlisted:
        return f"{word} was the secret, though it is not on our list."
    if before.total == 1:
        return f"{_the_only(word, rarest, any_word)}, and it was the secret."
    return f"{word} was the secret, out of {words_left(before, everyday)}."


def why_not(rules: RuleSet, verdict: Verdict) -> str | None:
    """Why a guess could not have been the secret, if that could be known."""
    word, earlier = verdict.word.upper(), verdict.ruled_out_by
    if earlier is None:
        return None
    if rules is COLOURS:
        because = COLOURS.conflict(earlier, verdict.word)
    else:
        shared = rules.clue(earlier.word, verdict.word)
        letters = {0: "no letters", 1: "1 letter"}.get(shared, f"{shared} letters")
        other = earlier.word.upper()
        because = f"{other} scored {earlier.clue}, but {word} shares {letters} with {other}."
    return f"{word} could not be the secret: {because}"


def why_better(
    verdict: Verdict, rarest: Tier, equal_turns: bool, any_word: bool = False
) -> str | None:
    """Gives only the measures by which the better guess is ahead.

    With `any_word` the secret need not have been in the lexicon, so only a clue rules a word out.
    """
    if not (verdict.better and (compared := verdict.comparison)):
        return None
    word, better, left = verdict.word.upper(), verdict.better.upper(), verdict.left_before
    if left.total - left.unlisted == 1 and compared.better.chance_to_win:
        so = "it was the one to try" if any_word else "it had to be the secret"
        return f"{_the_only(better, rarest, any_word)}, so {so}."

    if verdict.last:
        stake = "draw" if equal_turns else "win"
        sentences = [f"{word} was the last guess, so only its chance to {stake} mattered."]
    else:
        kind = _kind(rarest is Tier.EVERYDAY) if left.familiar > 1 else "possible"
        sentences = _leaves_fewer(compared, kind, word, better)
    # Among many words, the chance of being the secret is too small to be a reason.
    could_count = left.words or verdict.last or not sentences
    if could_count and compared.better.chance_to_win > compared.played.chance_to_win:
        sentences.append(
            f"{better} was likelier than {word} to be the secret."
            if compared.played.chance_to_win or (any_word and not verdict.ruled_out_by)
            else f"{better} could have been the secret, and {word} could not."
        )
    weighed = f"Allowing for how likely each word was, {better} stood to tell more than {word}."
    # Otherwise it would puzzle someone who has just been told to heed the clues.
    test = "" if compared.better.chance_to_win else f" {better} could not win, but is a good test."
    return (" ".join(sentences) or weighed) + test


def _leaves_fewer(compared: Comparison, kind: str, word: str, better: str) -> list[str]:
    among, sentences = f"Of the {_counted(compared.among, kind)},", []
    fewer, more = _rounded(compared.better.average), _rounded(compared.played.average)
    if fewer < more:
        sentences.append(
            f"{among} {better} would leave {fewer:,g} on average, against {more:,g} for {word}."
        )
    fewer, more = compared.better.worst, compared.played.worst
    if fewer < more:
        start = "At worst" if sentences else f"{among} at worst"
        sentences.append(f"{start} {better} would leave {fewer:,}, against {more:,} for {word}.")
    return sentences


def _rounded(average: float) -> float:
    return round(average, 1 if average < 10 else 0)


def turning_points(
    lexicon: Lexicon, rules: RuleSet, verdicts: Sequence[Verdict], rarest: Tier
) -> list[TurningPoint]:
    points, alphabet = [], lexicon.word_set.alphabet
    for number in _turning_guesses(verdicts):
        verdict = verdicts[number - 1]
        word = verdict.word.upper()
        earlier = [Move(before.word, before.clue) for before in verdicts[: number - 1]]
        known = rules.knowledge(earlier, alphabet)
        impossible = known.get("impossible", known["absent"])
        deductions = _settled_letters(
            rules, alphabet, earlier, verdict, known["proven"], impossible
        )
        if verdict.ruled_out_by and (text := why_not(rules, verdict)):
            # That is no fault if the better guess could not be the secret either.
            if verdict.comparison and verdict.comparison.better.chance_to_win:
                _add_contradiction(deductions, text, earlier.index(verdict.ruled_out_by) + 1)
        elif _tests_too_few_letters(verdict):
            deductions.append(Deduction(f"{word} tests only {len(set(word))} different letters."))
        elif rarest <= Tier.FAMILIAR and not lexicon.is_as_familiar(verdict.word, rarest):
            deductions.append(Deduction(f"{word} fitted the clues, but {_NEVER_SECRET[rarest]}."))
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

    def explained(text: str, letters: list[str]) -> Deduction:
        """With the reason for whichever letter is the easiest to settle. Colours need none."""
        reasons = [reason_for(earlier, letter, alphabet) for letter in letters if rules is COUNTS]
        easiest = min(filter(None, reasons), key=lambda reason: reason.effort, default=None)
        if easiest is None:
            showing = (n for n, move in enumerate(earlier, 1) if set(move.word) & set(letters))
            return Deduction(text, guesses=tuple(showing))
        return Deduction(text, " ".join(paragraphs(easiest)), tuple(easiest.proof))

    def missing_from(word: str) -> list[str]:
        return sorted(set(proven) - set(word))

    def wasted_by(word: str) -> list[str]:
        return [letter for letter in dict.fromkeys(word) if letter in impossible]

    word, better, deductions = verdict.word, verdict.better or "", []
    if len(missing := missing_from(word)) > len(missing_from(better)):
        deductions.append(explained(_leaves_out(word, sorted(proven), missing), missing))
    elif proven:
        deductions.append(explained(f"{_had_proved(sorted(proven))}.", sorted(proven)))
    if len(wasted := wasted_by(word)) > len(wasted_by(better)):
        deductions.append(explained(_spends_on(word, wasted), wasted))
    return deductions


def _add_contradiction(deductions: list[Deduction], text: str, number: int) -> None:
    """If a deduction rests on that clue alone, this is its reason and not a second point."""
    for place, found in enumerate(deductions):
        if found.guesses == (number,):
            deductions[place] = replace(found, because=text)
            return
    deductions.append(Deduction(text, guesses=(number,)))


def _had_proved(letters: Sequence[str]) -> str:
    return f"The clues had proved {in_capitals(letters)} to be in the secret"


def _leaves_out(word: str, proven: Sequence[str], missing: Sequence[str]) -> str:
    which = (
        in_capitals(missing) if len(missing) < len(proven) else "it" if len(proven) == 1 else "them"
    )
    return f"{_had_proved(proven)}, and {word.upper()} leaves {which} out."


def _spends_on(word: str, letters: Sequence[str]) -> str:
    return f"{word.upper()} uses {in_capitals(letters)}, which the clues had already ruled out."


def best_moment(
    verdicts: Sequence[Verdict],
    rarest: Tier,
    unearned: Collection[int] = (),
    any_word: bool = False,
) -> BestMoment | None:
    """The strong guess that cut the words down most, or else the secret, but none of `unearned`."""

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
    if not strong:
        return None
    number, verdict = max(strong, key=merit)
    return BestMoment(number, _praise(verdict, rarest, any_word))


def _praise(verdict: Verdict, rarest: Tier, any_word: bool) -> str:
    word, before, after = verdict.word.upper(), verdict.left_before, verdict.left_after
    if verdict.won:
        return outcome(verdict, rarest, any_word)
    if before.familiar > after.familiar > 0:
        kind = _kind(rarest is Tier.EVERYDAY)
        return f"{word} cut {_counted(before.familiar, kind)} down to {after.familiar:,}."
    return f"{word} cut {_counted(before.total, 'possible')} down to {after.total:,}."


def _counted(number: int, kind: str) -> str:
    return counted(number, f"{kind} word")


def _kind(everyday: bool) -> str:
    return "everyday" if everyday else "familiar"


def _the_only(word: str, rarest: Tier, any_word: bool) -> str:
    if any_word:
        return f"{word} was the only word on our list that fitted"
    kind = "word" if rarest > Tier.FAMILIAR else f"{_kind(rarest is Tier.EVERYDAY)} word"
    return f"{word} was the only {kind} that fitted"
