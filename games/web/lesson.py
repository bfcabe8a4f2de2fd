"""The guided first game, and its script. The page shows the steps, and holds no rule itself."""

from typing import Literal

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.models import Player
from games.codes import read_code
from games.editions import current_edition
from games.models import Guess
from games.modes import Mode
from games.room import creation
from games.web.responses import address_of, route
from games.web.visitors import player_or_new_guest
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

SECRET = "lemon"


class Step(msgspec.Struct, frozen=True, kw_only=True):
    # What ends the step: a `guess` of `answer`, the `choice` or the `letter` that is `answer`,
    # asking `why` of any letter, or the `win`.
    kind: Literal["guess", "choice", "letter", "why", "win"]
    text: str
    answer: str = ""
    choices: tuple[str, ...] = ()
    # The guesses to look at. They are lit on the board.
    about: tuple[str, ...] = ()
    # The letters whose marks would give the answer away.
    withheld: str = ""
    right: str = ""
    # What is said of these wrong answers, and of any other. `{}` stands for the answer given.
    wrong: dict[str, str] = {}
    otherwise: str = ""
    # What is said instead of a wrong guess that gets one of these scores.
    by_score: dict[int, str] = {}
    # Given one at a time, on request.
    nudges: tuple[str, ...] = ()


FOLLOW_ALONG = "Any word is allowed, but follow along for now."
SO_CLOSE = {5: "{} has all five letters, in the wrong order! Follow along to see what to do."}

STEPS = (
    Step(
        kind="guess",
        text="Each guess gets a number: how many of its letters are in the word. "
        "Type CHART and press Enter.",
        answer="chart",
        otherwise=FOLLOW_ALONG,
        by_score=SO_CLOSE,
    ),
    Step(
        kind="choice",
        text="CHART scores 0. How many of its letters can you rule out?",
        choices=("None", "One", "All five"),
        answer="All five",
        about=("chart",),
        withheld="chart",
        right="Yes! A 0 rules out all five.",
        wrong={"None": "A 0 tells you a lot: no letter matched."},
        otherwise="More than that: no letter matched.",
    ),
    Step(
        kind="guess",
        text="Now change one letter. Guess CHARM.",
        answer="charm",
        otherwise=FOLLOW_ALONG,
        by_score=SO_CLOSE,
    ),
    Step(
        kind="letter",
        text="CHART scores 0, but CHARM scores 1. Tap the letter that must be in the word.",
        answer="m",
        about=("chart", "charm"),
        withheld="m",
        right="Yes! You proved M, so it turns green.",
        wrong=dict.fromkeys("chart", "The 0 ruled out {}. Which letter is new?"),
        otherwise="{} is not in CHARM, so it did not score the 1.",
    ),
    Step(
        kind="guess",
        text="Keep the M, and guess MUSIC.",
        answer="music",
        otherwise=FOLLOW_ALONG,
        by_score=SO_CLOSE,
    ),
    Step(
        kind="choice",
        text="M is green in CHARM and MUSIC. Where does it go in the word?",
        choices=("First", "Last", "Cannot tell"),
        answer="Cannot tell",
        about=("charm", "music"),
        right="Right! Green means “in the word”, not “in this place”.",
        wrong={
            "First": "But it is just as green at the end of CHARM.",
            "Last": "But it is just as green at the start of MUSIC.",
        },
    ),
    Step(
        kind="why",
        text="S is ruled out too. To see how, tap “Why?” and then S.",
        answer="s",
    ),
    Step(
        kind="guess",
        text="Keep the M once more. Guess MELON.",
        answer="melon",
        otherwise=FOLLOW_ALONG,
        by_score=SO_CLOSE,
    ),
    Step(
        kind="win",
        text="MELON scores 5, yet it is not the word. So what is? Guess it!",
        about=("melon",),
        right="Same letters, new order: a 5 is not always a win. Now you are ready for a duel.",
        otherwise="Not {}. Use each letter of MELON once.",
        by_score={5: "{} has the right letters too, but the order is still wrong."},
        nudges=("The letters of MELON spell another fruit.", "Swap the M and the L of MELON."),
    ),
)

# For someone who finds the word before the last step.
FOUND_EARLY = (
    "You found it without me! Good to know: a 0 rules letters out, green is not a place, "
    "and a 5 is not always a win."
)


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
    edition = current_edition(CLASSIC)
    game = creation.blank_game(Mode.LESSON, COUNTS.name, CLASSIC, edition, timezone.now())
    creation.store_puzzle(game, player, SECRET, hard=False, guess_limit=None)
    then = read_code(request.POST.get("then", ""))
    return redirect(game.get_absolute_url() + (f"?then={then}" if then else ""))
