"""The guided first game, and its script. The page shows the steps, and holds no rule itself."""

from typing import Literal

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from accounts.models import Player
from games.codes import read_code
from games.editions import current_edition
from games.models import Guess
from games.modes import Mode
from games.offer import is_offered
from games.room import creation
from games.web.languages import usual_word_set
from games.web.responses import address_of, route
from games.web.visitors import player_or_new_guest
from solver.examples import Examples, Lesson, examples_in
from solver.rulesets import COUNTS
from solver.word_sets import DEFAULT_LENGTH


class Step(msgspec.Struct, frozen=True, kw_only=True):
    # What ends the step: a `guess` of `answer`, the `choice` or the `letter` that is `answer`,
    # asking `why` of any letter, or the `win`.
    kind: Literal["guess", "choice", "letter", "why", "win"]
    text: str
    # The words and letters that the page puts into this step's messages. It adds `given`.
    values: dict[str, str]
    answer: str = ""
    # The label of each answer.
    choices: dict[str, str] = {}
    # The guesses to look at. They are lit on the board.
    about: tuple[str, ...] = ()
    # The letters whose marks would give the answer away.
    withheld: str = ""
    right: str = ""
    # What is said of these wrong answers, and of any other.
    wrong: dict[str, str] = {}
    otherwise: str = ""
    # What is said instead of a wrong guess that gets one of these scores.
    by_score: dict[int, str] = {}
    # Given one at a time, on request.
    nudges: tuple[str, ...] = ()


def _guess(text: str, word: str, **values: str) -> Step:
    so_close = _(
        # Translators: `given` is a guess that the guide did not ask for.
        "%(given)s has all five letters, in the wrong order! Follow along to see what to do."
    )
    return Step(
        kind="guess",
        text=text,
        values={"word": word, **values},
        answer=word,
        otherwise=_("Any word is allowed, but follow along for now."),
        by_score={DEFAULT_LENGTH: so_close},
    )


def steps_of(lesson: Lesson) -> tuple[Step, ...]:
    """In the reader's language. A proven letter is "circled", since not every theme has green."""
    zero, one, moved, letter = lesson.zero, lesson.one, lesson.moved, lesson.proven
    starts, ends = (one, moved) if one.startswith(letter) else (moved, one)
    swapped, swapped_with = lesson.swapped
    return (
        _guess(
            _(
                "Each guess gets a number: how many of its letters are in the word. "
                "Type %(word)s and press Enter."
            ),
            zero,
        ),
        Step(
            kind="choice",
            text=_("%(word)s scores 0. How many of its letters can you rule out?"),
            values={"word": zero},
            choices={
                "none": pgettext("how many letters", "None"),
                "one": pgettext("how many letters", "One"),
                "all": pgettext("how many letters", "All five"),
            },
            answer="all",
            about=(zero,),
            withheld=zero,
            right=_("Yes! A 0 rules out all five."),
            wrong={"none": _("A 0 tells you a lot: no letter matched.")},
            otherwise=_("More than that: no letter matched."),
        ),
        _guess(_("Now change one letter. Guess %(word)s."), one),
        Step(
            kind="letter",
            text=_(
                "%(earlier_word)s scores 0, but %(word)s scores 1. "
                "Tap the letter that must be in the word."
            ),
            values={"earlier_word": zero, "word": one, "letter": letter},
            answer=letter,
            about=(zero, one),
            withheld=letter,
            right=_("Yes! You proved %(letter)s, so it is circled."),
            # Translators: `given` is a letter.
            wrong=dict.fromkeys(zero, _("The 0 ruled out %(given)s. Which letter is new?")),
            # Translators: `given` is a letter.
            otherwise=_("%(given)s is not in %(word)s, so it did not score the 1."),
        ),
        _guess(_("Keep the %(letter)s, and guess %(word)s."), moved, letter=letter),
        Step(
            kind="choice",
            text=_(
                "%(letter)s is circled in %(earlier_word)s and %(word)s. "
                "Where does it go in the word?"
            ),
            values={
                **{"letter": letter, "earlier_word": one, "word": moved},
                **{"starting_word": starts, "ending_word": ends},
            },
            choices={
                "first": pgettext("where a letter goes", "First"),
                "last": pgettext("where a letter goes", "Last"),
                "unknown": pgettext("where a letter goes", "Cannot tell"),
            },
            answer="unknown",
            about=(one, moved),
            right=_("Right! A circle means “in the word”, not “in this place”."),
            wrong={
                # Translators: "it" is a letter.
                "first": _("But it is circled at the end of %(ending_word)s too."),
                # Translators: "it" is a letter.
                "last": _("But it is circled at the start of %(starting_word)s too."),
            },
        ),
        Step(
            kind="why",
            # Translators: “Why?” is a button.
            text=_("%(letter)s is ruled out too. To see how, tap “Why?” and then %(letter)s."),
            values={"letter": lesson.why},
            answer=lesson.why,
        ),
        _guess(_("Keep the %(letter)s once more. Guess %(word)s."), lesson.anagram, letter=letter),
        Step(
            kind="win",
            text=_("%(word)s scores 5, yet it is not the word. So what is? Guess it!"),
            values={
                **{"word": lesson.anagram, "letters": lesson.secret[:2]},
                **{"letter": swapped, "other_letter": swapped_with},
            },
            about=(lesson.anagram,),
            right=_(
                "Same letters, new order: a 5 is not always a win. Now you are ready for a duel."
            ),
            # Translators: `given` is a wrong guess.
            otherwise=_("Not %(given)s. Use each letter of %(word)s once."),
            by_score={
                DEFAULT_LENGTH: _(
                    # Translators: `given` is a wrong guess.
                    "%(given)s has the right letters too, but the order is still wrong."
                )
            },
            nudges=(
                _("The word starts with %(letters)s."),
                _("Swap the %(letter)s and the %(other_letter)s of %(word)s."),
            ),
        ),
    )


def found_early() -> str:
    """For someone who finds the word before the last step."""
    return _(
        "You found it without me! Good to know: a 0 rules letters out, a circle is not a place, "
        "and a 5 is not always a win."
    )


def examples_for(player: Player | None) -> Examples:
    """In the language of their words or, until they choose one, in that of the page."""
    on_page = (get_language() or "").partition("-")[0]
    if not (player and player.word_language) and is_offered(on_page):
        return examples_in(on_page)
    return examples_in(usual_word_set(player).language.code)


def needs_lesson(player: Player | None) -> bool:
    """Until they have solved it, or have met count clues in a real game."""
    if player is None:
        return True
    guesses = Guess.objects.filter(seat__player=player, seat__game__rules=COUNTS.name)
    return not guesses.exclude(seat__game__mode=Mode.LESSON, seat__score=None).exists()


@route("GET", "POST")
def learn(request: HttpRequest) -> HttpResponse:
    """`then` is the code of a game to go back to afterwards."""
    if request.method != "POST":
        return render(request, "lesson/page.html")
    player = player_or_new_guest(request)
    creation.spend_new_game(player.pk, address_of(request))
    examples = examples_for(player)
    words = examples.word_set
    game = creation.blank_game(
        Mode.LESSON, COUNTS.name, words, current_edition(words), timezone.now()
    )
    creation.store_puzzle(game, player, examples.lesson.secret, hard=False, guess_limit=None)
    then = read_code(request.POST.get("then", ""))
    return redirect(game.get_absolute_url() + (f"?then={then}" if then else ""))
