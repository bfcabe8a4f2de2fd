"""Every field of the view, with its type. docs/api.md says what each one means.

After a change here, run `scripts/build_view_types.py`, which writes the page's copy.
"""

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from games.modes import Traits
from games.verdicts import Closeness, Verdict
from solver.hints import Kind

Who = Literal["you", "opponent"]
# In UTC, to the second, such as 2027-03-01T12:00:00Z.
Timestamp = str
ReasonShown = Literal["solved", "draw", "forfeit", "out_of_guesses", "expired", "cancelled"]
Forfeit = Literal["left", "claimed", "suspended", "time"]
RematchStage = Literal["offered", "accepted", "over"]

if TYPE_CHECKING:
    TraitName = str
else:
    TraitName = Literal[*Traits(title="").flags]


class Guess(TypedDict):
    word: str
    # A count, or a colour for each tile.
    clue: int | str


class EitherSide(TypedDict):
    seat: int
    name: str
    locked: bool
    arrived: bool
    gave_kudos: bool
    called_off: Literal["left", "absent"] | None
    guesses: list[Guess]
    # The rule set's `knowledge` gives these.
    proven: dict[str, int]
    absent: list[str]
    impossible: NotRequired[list[str]]
    colours: NotRequired[dict[str, str]]


class You(EitherSide):
    secret: str | None


class Opponent(EitherSide):
    present: bool


class Result(TypedDict):
    winner: Who | None
    reason: ReasonShown
    forfeit: Forfeit | None
    score: int | None
    # Only with equal turns.
    opponent_score: NotRequired[int | None]
    opponent_secret: str | None


class TimeControl(TypedDict):
    seconds: int
    increment: int


class Clock(TypedDict):
    # In milliseconds, as of the moment that the view was built.
    you: int
    opponent: int
    running: Who | None


class Rematch(TypedDict):
    code: str
    asked_by: Who


class Hint(TypedDict):
    kind: Kind
    text: str
    # The word that a hint of the kind `guess` suggests.
    word: NotRequired[str]
    # The number of the guess that it was asked before.
    guess: int


class Continuation(TypedDict):
    code: str


class Branch(TypedDict):
    code: str
    guesses: int


class Race(TypedDict):
    code: str


class Quiz(TypedDict):
    code: str
    title: str
    # This board has word `number` of so many `words`.
    number: int
    words: int
    closed: bool
    # Once this board is over: whether its player has a word left to play.
    more: bool


class ClubPlace(TypedDict):
    code: str
    name: str
    place: int
    players: int


class Achievement(TypedDict):
    key: str
    name: str
    how: str


class Daily(TypedDict):
    date: str
    number: int
    page: str
    # None where the day ends at the player's own midnight.
    ends_at: Timestamp | None
    # None for a day from the archive.
    counts_until: Timestamp | None
    completed: bool
    # These come once the game is over.
    streak: NotRequired[int]
    streak_then: NotRequired[int]
    missed: NotRequired[bool]
    new_badges: NotRequired[list[str]]
    share: NotRequired[str]


class Share(TypedDict):
    path: str
    # A daily's is `daily.share`.
    text: NotRequired[str]


class Rating(TypedDict):
    rating: int
    provisional: bool
    # What this game did to it, once it has counted.
    change: int | None


class Ratings(TypedDict):
    you: Rating
    opponent: Rating | None
    # Why this game does not count, or did not.
    uncounted: str | None


class View(TypedDict):
    code: str
    version: int
    mode: str
    traits: dict[TraitName, bool]
    title: str
    puzzle: bool
    rules: str
    language: str
    length: int
    alphabet: str
    level: int | None
    par: int | None
    par_follows: bool
    # Once a game whose par follows its player is over.
    next_par: int | None
    guess_limit: int | None
    hard: bool
    equal_turns: bool
    secrets: str
    time_control: TimeControl | None
    days: int | None
    rated: bool
    strangers: bool
    quick_match: bool
    challenger: Who | None
    status: Literal["choosing", "playing", "finished", "cancelled", "expired"]
    your_turn: bool
    last_guess: Who | None
    clock: Clock | None
    begin_by: Timestamp | None
    deadline_at: Timestamp | None
    expires_at: Timestamp | None
    claimable_at: Timestamp | None
    cancellable_at: Timestamp | None
    can: list[str]
    you: You
    opponent: Opponent | None
    opponent_close: Closeness | None
    result: Result | None
    verdict: Verdict | None
    # Each revealed secret, as it is properly written.
    spellings: dict[str, str]
    # The revealed secrets that the site dealt.
    dealt_words: list[str]
    definitions: dict[str, str]
    definition_sources: dict[str, str]
    rematch: Rematch | None
    rematch_stage: RematchStage | None
    # In a rematch: the game before it, and who asked.
    rematch_of: Rematch | None
    hints: list[Hint]
    assisted: bool
    continuation: Continuation | None
    branch: Branch | None
    race: Race | None
    # On a site whose chat has only the quick phrases.
    phrases_only: NotRequired[bool]
    # In a game with a stranger, on a site that has since switched strangers off.
    strangers_off: NotRequired[bool]
    # The apps above give these, through the signal `view_requested`.
    daily: NotRequired[Daily]
    rating: NotRequired[Ratings]
    # In a stranger's rematch that was called off: the opponent has gone to find another game.
    moved_on: NotRequired[bool]
    clubs: NotRequired[list[ClubPlace]]
    # On a board whose word somebody set for a race or a quiz. It may be empty.
    word_hint: NotRequired[str]
    # None once the quiz has been deleted.
    quiz: NotRequired[Quiz | None]
    # Those that this game earned for you.
    achievements: NotRequired[list[Achievement]]
    share: NotRequired[Share]
