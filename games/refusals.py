"""Every way the server says no, with its HTTP status and its usual words."""

from collections.abc import Collection

REFUSALS: dict[str, tuple[int, str]] = {
    "bad_request": (400, "That request could not be read."),
    "wrong_length": (400, "That word is the wrong length."),
    "not_a_word": (400, "That word is not in the dictionary."),
    "too_rare": (
        400,
        "That is a real word, but this game keeps to ones that most people know. Choose another.",
    ),
    "already_guessed": (400, "You have already tried that word."),
    "ignores_clue": (400, "In hard mode a guess must use every clue so far."),
    "no_such_day": (400, "There is no daily for that date."),
    "empty_text": (400, "Type something first."),
    "too_long": (400, "That is too long."),
    "forbidden": (403, "You are not allowed to do that."),
    "not_invited": (403, "You need an invitation to play here."),
    "not_seated": (403, "Lock in a secret word to join this game."),
    "sign_in_needed": (403, "Rated games are for players with an account. Sign in to play one."),
    "room_full": (403, "This room already has its two players."),
    "not_a_member": (403, "Only those who have joined can see this."),
    "removed": (403, "You were removed, so you cannot join again unless you are let back in."),
    "blocked": (403, "You cannot start a game with this player."),
    "muted": (403, "A moderator has muted you."),
    "suspended": (403, "A moderator has suspended you."),
    "csrf_failed": (403, "This page is out of date. Reload it and try again."),
    "cookies_blocked": (
        403,
        "The game keeps your seat in a cookie, and your browser did not send one. "
        "Allow cookies for this site, then reload.",
    ),
    "not_found": (404, "No game has that code."),
    "method_not_allowed": (405, "This address does not take that kind of request."),
    "not_your_turn": (409, "It is not your turn yet."),
    "out_of_step": (409, "The game has moved on since you typed that. Check the board."),
    "not_started": (409, "Guessing starts when both words are locked."),
    "not_finished": (409, "A game can be reviewed once it has been played to an end."),
    "already_locked": (409, "Your word is already locked."),
    "rare_word": (409, "Few people know this word. Lock it again if you want to keep it."),
    "already_started": (409, "The game has just started, so leaving now counts as a loss."),
    "cannot_claim": (409, "You cannot claim the win now."),
    "not_available": (409, "That is not possible in this game right now."),
    "name_taken": (409, "Someone here already has that nickname. Choose another."),
    "full": (409, "There is no room for anyone else."),
    "chat_off": (409, "Your chat is switched off."),
    "phrases_only": (409, "Until you both agree to type freely, send one of the quick phrases."),
    "game_over": (409, "This game is over."),
    "cancelled": (410, "This game was cancelled before it began."),
    "expired": (410, "This room has expired. Rooms last 24 hours."),
    "too_large": (413, "That message is too large."),
    "rate_limited": (429, "That is too many at once. Wait a moment and try again."),
    "must_wait": (429, "You missed or left some recent quick matches, so there is a short wait."),
    "server_error": (500, "Something went wrong on our side. Try again."),
    "unavailable": (503, "The game cannot be reached just now. Nothing is lost: try again."),
}


class Refusal(Exception):
    """A request that changes nothing. Its message is for the player, and never quotes a secret."""

    def __init__(
        self,
        code: str,
        message: str = "",
        *,
        retry_after: int = 0,
        title: str = "",
        about: str = "",
        game: str = "",
    ) -> None:
        self.code = code
        # The heading of its page, where the code's usual one would be untrue.
        self.title = title
        # What the link leads to, for the preview that a chat app makes of its page.
        self.about = about
        # The code of the player's own game, to which its page leads back.
        self.game = game
        self.status, usual_message = REFUSALS[code]
        self.message = message or usual_message
        self.retry_after = retry_after
        super().__init__(code)

    def as_json(self) -> dict[str, str | int]:
        wait = {"retry_after": self.retry_after} if self.retry_after else {}
        return {"code": self.code, "message": self.message, **wait}


def require_one_of(field: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise Refusal("bad_request", f"`{field}` must be one of: {', '.join(map(str, choices))}.")
