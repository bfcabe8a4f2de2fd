"""Every way the server says no, with its HTTP status and its usual words."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from common.wording import in_words, language_name
from games.wording.clues import conflict_in_words
from solver.clues import Conflict

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text

# A code has no usual words if each of its uses says something more exact.
REFUSALS: dict[str, tuple[int, "Text"]] = {
    "bad_request": (400, gettext_lazy("That request could not be read.")),
    "wrong_length": (400, ""),
    "not_a_word": (400, gettext_lazy("That word is not in the dictionary.")),
    "too_rare": (
        400,
        gettext_lazy(
            "That is a real word, but this game keeps to ones that most people know. "
            "Choose another."
        ),
    ),
    "already_guessed": (400, gettext_lazy("You have already tried that word.")),
    "ignores_clue": (400, ""),
    "no_such_day": (400, ""),
    "empty_text": (400, ""),
    "too_long": (400, ""),
    "forbidden": (403, gettext_lazy("You are not allowed to do that.")),
    "not_invited": (403, gettext_lazy("You need an invitation to play here.")),
    "not_seated": (403, gettext_lazy("Lock in a secret word to join this game.")),
    "sign_in_needed": (
        403,
        gettext_lazy("Rated games are for players with an account. Sign in to play one."),
    ),
    "room_full": (403, gettext_lazy("This room already has its two players.")),
    "not_a_member": (403, gettext_lazy("Only those who have joined can see this.")),
    "removed": (
        403,
        gettext_lazy("You were removed, so you cannot join again unless you are let back in."),
    ),
    "blocked": (403, gettext_lazy("You cannot start a game with this player.")),
    "muted": (403, ""),
    "suspended": (403, ""),
    "csrf_failed": (403, gettext_lazy("This page is out of date. Reload it and try again.")),
    "cookies_blocked": (
        403,
        gettext_lazy(
            "The game keeps your seat in a cookie, and your browser did not send one. "
            "Allow cookies for this site, then reload."
        ),
    ),
    "not_found": (404, gettext_lazy("No game has that code.")),
    "method_not_allowed": (405, gettext_lazy("This address does not take that kind of request.")),
    "not_your_turn": (409, gettext_lazy("It is not your turn yet.")),
    "out_of_step": (
        409,
        gettext_lazy("The game has moved on since you typed that. Check the board."),
    ),
    "not_started": (409, gettext_lazy("Guessing starts when both words are locked.")),
    "not_finished": (
        409,
        gettext_lazy("A game can be reviewed once it has been played to an end."),
    ),
    "already_locked": (409, gettext_lazy("Your word is already locked.")),
    "rare_word": (
        409,
        gettext_lazy("Few people know this word. Lock it again if you want to keep it."),
    ),
    "already_started": (
        409,
        gettext_lazy("The game has just started, so leaving now counts as a loss."),
    ),
    "cannot_claim": (409, gettext_lazy("You cannot claim the win now.")),
    "not_available": (409, gettext_lazy("That is not possible in this game right now.")),
    "name_taken": (409, ""),
    "full": (409, ""),
    "chat_off": (409, gettext_lazy("Your chat is switched off.")),
    "phrases_only": (409, ""),
    "game_over": (409, gettext_lazy("This game is over.")),
    "cancelled": (410, gettext_lazy("This game was cancelled before it began.")),
    "expired": (410, gettext_lazy("This room has expired. Rooms last 24 hours.")),
    "too_large": (413, gettext_lazy("That message is too large.")),
    "rate_limited": (429, ""),
    "must_wait": (429, ""),
    "server_error": (500, gettext_lazy("Something went wrong on our side. Try again.")),
    "unavailable": (
        503,
        gettext_lazy("The game cannot be reached just now. Nothing is lost: try again."),
    ),
}
# For the rules, which know no language: a code, and words that fit better than its usual ones.
_CASES = {
    "guess_only": (
        "not_a_word",
        gettext_lazy("That word can be a guess, but not a secret. Choose another."),
    ),
    "out_of_time": ("game_over", gettext_lazy("Your time has run out.")),
    "word_called_off": ("cancelled", gettext_lazy("This word was called off.")),
    "game_called_off": ("cancelled", gettext_lazy("This game was called off.")),
    "quiz_closed": ("expired", gettext_lazy("This quiz has closed.")),
    "slow_room_expired": ("expired", gettext_lazy("This room has expired.")),
}


class Refusal(Exception):
    """A request that changes nothing. Its message is for the player, and never quotes a secret.

    It is worded as it is made, in the language that is then active.
    """

    def __init__(
        self,
        code: str,
        message: "Text" = "",
        *,
        retry_after: int = 0,
        title: "Text" = "",
        about: "Text" = "",
        game: str = "",
    ) -> None:
        self.code = code
        # The heading of its page, where the code's usual one would be untrue.
        self.title = str(title)
        # What the link leads to, for the preview that a chat app makes of its page.
        self.about = str(about)
        # The code of the player's own game, to which its page leads back.
        self.game = game
        self.status, usual_message = REFUSALS[code]
        self.message = str(message or usual_message)
        self.retry_after = retry_after
        super().__init__(code)

    def as_json(self) -> dict[str, str | int]:
        wait = {"retry_after": self.retry_after} if self.retry_after else {}
        return {"code": self.code, "message": self.message, **wait}


def refusal_in(case: str) -> Refusal:
    return Refusal(*_CASES[case])


def wrong_length(length: int, typed: int) -> Refusal:
    message = ngettext(
        "A word needs %(length)s letter, and that has %(typed)s.",
        "A word needs %(length)s letters, and that has %(typed)s.",
        length,
    )
    return Refusal("wrong_length", message % {"length": in_words(length), "typed": typed})


def not_a_word(language: str) -> Refusal:
    """It may well be a word in the language that they read."""
    if language == get_language():
        return Refusal("not_a_word")
    message = _("That word is not in the %(language)s dictionary.")
    return Refusal("not_a_word", message % {"language": language_name(language)})


def other_letters(language: str) -> Refusal:
    message = _("This game is in %(language)s. That has other letters in it.")
    return Refusal("not_a_word", message % {"language": language_name(language)})


def ignores_clue(conflict: Conflict) -> Refusal:
    # Translators: the reason is a whole sentence, such as "PAPER showed that letter 3 is P."
    message = _("Hard mode: %(reason)s")
    return Refusal("ignores_clue", message % {"reason": conflict_in_words(conflict, str.upper)})


def require_one_of(field: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise Refusal("bad_request", f"`{field}` must be one of: {', '.join(map(str, choices))}.")
