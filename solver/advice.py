"""A review's findings as sentences. Each names the word that it is about, and none says "you"."""

from collections.abc import Sequence

from solver.clues import RuleSet
from solver.english import counted, in_capitals
from solver.lexicon import Tier
from solver.review import Comparison, Left, Verdict
from solver.rulesets import COLOURS


def _counted(number: int, kind: str) -> str:
    return counted(number, f"{kind} word")


def _kind(everyday: bool) -> str:
    return "everyday" if everyday else "familiar"


def _the_only(word: str, rarest: Tier) -> str:
    kind = "word" if rarest > Tier.FAMILIAR else f"{_kind(rarest is Tier.EVERYDAY)} word"
    return f"{word} was the only {kind} that fitted"


def words_left(left: Left, everyday: bool) -> str:
    """Such as "2 familiar words (CLERK and CREEK) and 9 rare words"."""
    groups = (
        (left.familiar, _kind(everyday), left.words[: left.familiar]),
        (left.rare, "rare", left.words[left.familiar :]),
    )
    parts = []
    for number, kind, words in groups:
        some = "" if len(words) == number else "including "
        if number:
            parts.append(
                _counted(number, kind) + (f" ({some}{in_capitals(words)})" if words else "")
            )
    return " and ".join(parts)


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


def why_better(verdict: Verdict, rarest: Tier, equal_turns: bool) -> str | None:
    """Gives only the measures by which the better guess is ahead."""
    if not (verdict.better and (compared := verdict.comparison)):
        return None
    word, better, left = verdict.word.upper(), verdict.better.upper(), verdict.left_before
    if left.total == 1:
        return f"{_the_only(better, rarest)}, so it had to be the secret."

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
            if compared.played.chance_to_win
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


def never_dealt(word: str) -> str:
    return f"{word.upper()} fitted the clues, but the site deals only everyday words."


def never_common(word: str) -> str:
    return f"{word.upper()} fitted the clues, but this game allowed only common secrets."


def repeats_letters(word: str) -> str:
    return f"{word.upper()} tests only {len(set(word))} different letters."


def had_proved(letters: Sequence[str]) -> str:
    return f"The clues had proved {in_capitals(letters)} to be in the secret"


def leaves_out(word: str, proven: Sequence[str], missing: Sequence[str]) -> str:
    which = (
        in_capitals(missing) if len(missing) < len(proven) else "it" if len(proven) == 1 else "them"
    )
    return f"{had_proved(proven)}, and {word.upper()} leaves {which} out."


def spends_on(word: str, letters: Sequence[str]) -> str:
    return f"{word.upper()} uses {in_capitals(letters)}, which the clues had already ruled out."


def outcome(verdict: Verdict, rarest: Tier) -> str:
    """It never says that a guess won, because with equal turns the secret may only draw."""
    word, before, everyday = verdict.word.upper(), verdict.left_before, rarest is Tier.EVERYDAY
    if not verdict.won:
        missed = "was the last guess, and missed. It " if verdict.last else ""
        return f"{word} {missed}left {words_left(verdict.left_after, everyday)}."
    if before.total == 1:
        return f"{_the_only(word, rarest)}, and it was the secret."
    return f"{word} was the secret, out of {words_left(before, everyday)}."


def praise(verdict: Verdict, rarest: Tier) -> str:
    word, before, after = verdict.word.upper(), verdict.left_before, verdict.left_after
    if verdict.won:
        return outcome(verdict, rarest)
    if before.familiar > after.familiar > 0:
        kind = _kind(rarest is Tier.EVERYDAY)
        return f"{word} cut {_counted(before.familiar, kind)} down to {after.familiar:,}."
    return f"{word} cut {_counted(before.total, 'possible')} down to {after.total:,}."
