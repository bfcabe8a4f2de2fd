"""A review as the API gives it: the solver's figures, with a sentence or two on each guess.

Each passage names the word that it is about, and none says "you", since it may be of either side.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.wording import figure, listed
from games.wording.clues import Show, conflict_in_words
from games.wording.reasons import paragraphs
from solver.clues import Move
from solver.definitions import define
from solver.lexicon import Tier, spelling_of
from solver.review import Comparison, Left, Verdict
from solver.review_moments import Deduction, TurningPoint
from solver.review_process import Review
from solver.rulesets import COLOURS, RULE_SETS


@dataclass(frozen=True)
class Commentary:
    review: Review
    # The secret as its setter wrote it, who may have meant another word than the dictionary's.
    spelling: str
    style: Show = str.upper

    def show(self, word: str) -> str:
        case = self.review.case
        return self.style(
            self.spelling if word == case.secret else spelling_of(word, case.word_set)
        )

    def fields(self) -> dict[str, Any]:
        review, rarest = self.review, self.review.rarest
        definition = define(review.case.secret, review.case.word_set, self.spelling)
        best = review.best_moment
        return {
            "target": review.case.secret,
            "spelling": self.spelling,
            "definition": definition and definition.text,
            "definition_source": definition and definition.source,
            "unlisted": review.unlisted,
            "words": review.words,
            "everyday_words": review.counted if rarest is Tier.EVERYDAY else None,
            "common_words": review.counted if rarest is Tier.FAMILIAR else None,
            "skill": review.skill,
            "luck": review.luck,
            "turning_points": [*map(self._turning_point, review.turning_points)],
            "best_moment": best
            and {"guess": best, "text": self._praise(review.verdicts[best - 1])},
            "guesses": [self._guess(n, verdict) for n, verdict in enumerate(review.verdicts, 1)],
            "level_3": [*map(self._move, review.level_3)],
        }

    def _move(self, move: Move) -> dict[str, Any]:
        return {"word": move.word, "clue": RULE_SETS[self.review.case.rules].show(move)}

    def _guess(self, number: int, verdict: Verdict) -> dict[str, Any]:
        return {
            **asdict(verdict),
            **self._move(Move(verdict.word, verdict.clue)),
            "ruled_out_by": verdict.ruled_out_by and self._move(verdict.ruled_out_by),
            "outcome": " ".join(self._outcome(verdict)),
            "why_not": self._why_not(verdict),
            "why_better": " ".join(self._why_better(verdict)) or None,
            "carried": number <= self.review.case.carried,
            "hinted": number in self.review.case.hinted,
        }

    # The words that are left

    def words_left(self, left: Left) -> str:
        """A list, such as "2 familiar words (CLERK and CREEK) and 9 rare words"."""
        rare, items = left.words[left.familiar :], []
        if count := left.familiar:
            if self.review.rarest is Tier.EVERYDAY:
                text = ngettext("%(count)s everyday word", "%(count)s everyday words", count)
            else:
                text = ngettext("%(count)s familiar word", "%(count)s familiar words", count)
            items.append(self._naming(text, count, left.words[:count]))
        if count := left.rare - left.unlisted:
            text = ngettext("%(count)s rare word", "%(count)s rare words", count)
            items.append(self._naming(text, count, rare[:-1] if left.unlisted else rare))
        if left.unlisted:
            # Translators: each follows "Still possible after CRANE:". The first ends a list.
            items.append(_("the secret itself") if items else _("no word on our list"))
        return listed(items)

    def _naming(self, text: str, count: int, words: tuple[str, ...]) -> str:
        label = text % {"count": figure(count)}
        if not words:
            return label
        if len(words) == count:
            return f"{label} ({self._list(words)})"
        # Translators: in brackets, after a label such as "9 rare words".
        some = _("including %(words)s") % {"words": self._list(words)}
        return f"{label} ({some})"

    def possible_before(self, verdict: Verdict) -> str:
        # Translators: words_left is a list such as "2 familiar words and 9 rare words".
        text = _("Possible before this guess: %(words_left)s.")
        return text % {"words_left": self.words_left(verdict.left_before)}

    def _the_only(self, word: str) -> str:
        if self.review.case.any_word:
            text = _("%(word)s was the only word on our list that fitted.")
        elif self.review.rarest is Tier.EVERYDAY:
            text = _("%(word)s was the only everyday word that fitted.")
        elif self.review.rarest is Tier.FAMILIAR:
            text = _("%(word)s was the only familiar word that fitted.")
        else:
            text = _("%(word)s was the only word that fitted.")
        return text % {"word": self.show(word)}

    def _list(self, words: Iterable[str]) -> str:
        return listed(map(self.show, words))

    # Each guess

    def _outcome(self, verdict: Verdict) -> Iterator[str]:
        """It never says that a guess won, because with equal turns the secret may only draw."""
        values = {"word": self.show(verdict.word)}
        if not verdict.won:
            if verdict.last:
                yield _("%(word)s was the last guess, and missed.") % values
            # Translators: words_left is a list such as "2 familiar words and 9 rare words".
            text = _("Still possible after %(word)s: %(words_left)s.")
            yield text % (values | {"words_left": self.words_left(verdict.left_after)})
        elif verdict.left_before.unlisted:
            yield _("%(word)s was the secret, though it is not on our list.") % values
        elif verdict.left_before.total == 1:
            yield from (self._the_only(verdict.word), _("It was the secret."))
        else:
            yield from (_("%(word)s was the secret.") % values, self.possible_before(verdict))

    def _why_not(self, verdict: Verdict) -> str | None:
        """Why a guess could not have been the secret, if that could be known."""
        if (earlier := verdict.ruled_out_by) is None:
            return None
        rules, word = RULE_SETS[self.review.case.rules], self.show(verdict.word)
        opening = _("%(word)s could not be the secret.") % {"word": word}
        if rules is COLOURS:
            because = conflict_in_words(COLOURS.conflict(earlier, verdict.word), self.show)
            return f"{opening} {because}"
        if shared := rules.clue(earlier.word, verdict.word):
            text = ngettext(
                "%(earlier)s scored %(score)s, but %(word)s shares %(count)s letter with it.",
                "%(earlier)s scored %(score)s, but %(word)s shares %(count)s letters with it.",
                shared,
            )
        else:
            text = _("%(earlier)s scored %(score)s, but %(word)s shares no letters with it.")
        values = {"earlier": self.show(earlier.word), "score": earlier.clue, "count": shared}
        return f"{opening} {text % (values | {'word': word})}"

    def _why_better(self, verdict: Verdict) -> list[str]:
        """Gives only the measures by which the better guess is ahead."""
        if not (verdict.better and (compared := verdict.comparison)):
            return []
        case, left = self.review.case, verdict.left_before
        if left.total - left.unlisted == 1 and compared.better.chance_to_win:
            so = _("It was the one to try.") if case.any_word else _("It had to be the secret.")
            return [self._the_only(verdict.better), so]

        words = {"word": self.show(verdict.word), "better": self.show(verdict.better)}
        if not verdict.last:
            said = _leaves_fewer(compared, words)
        elif case.equal_turns:
            said = [_("%(word)s was the last guess, so only its chance to draw mattered.") % words]
        else:
            said = [_("%(word)s was the last guess, so only its chance to win mattered.") % words]
        # Among many words, the chance of being the secret is too small to be a reason.
        could_count = left.words or verdict.last or not said
        if could_count and compared.better.chance_to_win > compared.played.chance_to_win:
            # Where the secret need not be in the dictionary, only a clue rules a word out.
            if compared.played.chance_to_win or (case.any_word and not verdict.ruled_out_by):
                text = _("%(better)s was likelier than %(word)s to be the secret.")
            else:
                text = _("%(better)s could have been the secret, and %(word)s could not.")
            said.append(text % words)
        if not said:
            text = _(
                "Allowing for how likely each word was, "
                "%(better)s stood to tell more than %(word)s."
            )
            said.append(text % words)
        # Otherwise it would puzzle someone who has just been told to heed the clues.
        if not compared.better.chance_to_win:
            said.append(_("%(better)s could not win, but is a good test.") % words)
        return said

    # The turning points, and the best moment

    def _turning_point(self, point: TurningPoint) -> dict[str, Any]:
        verdict = self.review.verdicts[point.guess - 1]
        return {
            "guess": point.guess,
            "proven": point.proven,
            "impossible": point.impossible,
            "deductions": [
                {
                    "text": self._deduction(found, verdict, point),
                    "because": self._because(found, verdict),
                    "guesses": found.guesses,
                }
                for found in point.deductions
            ],
        }

    def _because(self, found: Deduction, verdict: Verdict) -> str | None:
        if found.rules_it_out:
            return self._why_not(verdict)
        return " ".join(paragraphs(found.reason, self.style)) if found.reason else None

    def _deduction(self, found: Deduction, verdict: Verdict, point: TurningPoint) -> str | None:
        different = len(set(verdict.word))
        match found.kind:
            case "ruled_out":
                return self._why_not(verdict)
            case "proved":
                text = _("The clues had proved %(letters)s to be in the secret.")
            case "left_out":
                text = _(
                    "The clues had proved %(proven)s to be in the secret, "
                    "and %(word)s leaves out %(letters)s."
                )
            case "wasted":
                text = _("%(word)s uses %(letters)s, which the clues had already ruled out.")
            case "repeats":
                text = ngettext(
                    "%(word)s tests only %(count)s different letter.",
                    "%(word)s tests only %(count)s different letters.",
                    different,
                )
            case "not_everyday":
                text = _("%(word)s fitted the clues, but the site deals only everyday words.")
            case "not_common":
                text = _("%(word)s fitted the clues, but this game allowed only common secrets.")
        return text % {
            "word": self.show(verdict.word),
            "letters": self._list(found.letters),
            "proven": self._list(sorted(point.proven)),
            "count": different,
        }

    def _praise(self, verdict: Verdict) -> str:
        if verdict.won:
            return " ".join(self._outcome(verdict))
        count, left = verdict.left_before.familiar, verdict.left_after.familiar
        if not count > left > 0:
            count, left = verdict.left_before.total, verdict.left_after.total
            text = ngettext(
                "%(word)s cut %(count)s possible word down to %(left)s.",
                "%(word)s cut %(count)s possible words down to %(left)s.",
                count,
            )
        elif self.review.rarest is Tier.EVERYDAY:
            text = ngettext(
                "%(word)s cut %(count)s everyday word down to %(left)s.",
                "%(word)s cut %(count)s everyday words down to %(left)s.",
                count,
            )
        else:
            text = ngettext(
                "%(word)s cut %(count)s familiar word down to %(left)s.",
                "%(word)s cut %(count)s familiar words down to %(left)s.",
                count,
            )
        return text % {
            "word": self.show(verdict.word),
            "count": figure(count),
            "left": figure(left),
        }


def _leaves_fewer(compared: Comparison, words: dict[str, str]) -> list[str]:
    def filled(text: str, fewer: float, more: float) -> str:
        figures = {"count": figure(compared.among), "fewer": figure(fewer), "more": figure(more)}
        return text % (words | figures)

    said = []
    fewer, more = _rounded(compared.better.average), _rounded(compared.played.average)
    if fewer < more:
        text = ngettext(
            "Of the %(count)s likeliest word, %(better)s would leave %(fewer)s on average, "
            "against %(more)s for %(word)s.",
            "Of the %(count)s likeliest words, %(better)s would leave %(fewer)s on average, "
            "against %(more)s for %(word)s.",
            compared.among,
        )
        said.append(filled(text, fewer, more))
    fewer, more = compared.better.worst, compared.played.worst
    if fewer < more:
        if said:
            text = _("At worst %(better)s would leave %(fewer)s, against %(more)s for %(word)s.")
        else:
            text = ngettext(
                "Of the %(count)s likeliest word, at worst %(better)s would leave %(fewer)s, "
                "against %(more)s for %(word)s.",
                "Of the %(count)s likeliest words, at worst %(better)s would leave %(fewer)s, "
                "against %(more)s for %(word)s.",
                compared.among,
            )
        said.append(filled(text, fewer, more))
    return said


def _rounded(average: float) -> float:
    return round(average, 1 if average < 10 else 0)
