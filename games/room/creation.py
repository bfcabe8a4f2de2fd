"""Making a game, or a branch: a solo game that carries on from a position in a finished one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games.clock import PRESETS, TimeControl
from games.codes import new_code
from games.editions import current_edition
from games.live import downtime
from games.models import Deal, Game, Guess, Notes, Seat, Secrets
from games.modes import TRAITS, Mode
from games.ops import throttle
from games.room.par import even_par
from games.room.state import Room
from games.rules import Status
from games.rulings import dealable
from games.signals import game_created
from solver.calibration import puzzle_rows
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC, WordSet

# Of a daily, which has the usual length in every language.
PUZZLE_GUESSES = puzzle_rows(CLASSIC)
TIME_TO_BEGIN = timedelta(minutes=1)


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a duel differs from the classic game."""

    equal_turns: bool = False
    secrets: str = Secrets.ANY.value
    time_control: TimeControl | None = None
    days: int | None = None
    rated: bool = False
    strangers: bool = False
    word_set: WordSet = CLASSIC

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(**{option.name: getattr(game, option.name) for option in fields(cls)})

    def apply_to(self, game: Game) -> None:
        game.equal_turns, game.secrets = self.equal_turns, self.secrets
        game.rated, game.strangers = self.rated, self.strangers
        if control := self.time_control:
            game.clock_seconds, game.clock_increment = control.seconds, control.increment
        game.days = self.days
        if game.move_time:
            game.expires_at = game.created_at + game.move_time


# Every rated game has these two.
FAIR = Options(equal_turns=True, secrets=Secrets.COMMON.value)
QUICK_MATCH = replace(FAIR, time_control=PRESETS["brisk"], strangers=True)


@dataclass(frozen=True)
class Setup:
    mode: str
    rules: str
    level: int | None = None
    hard: bool = False
    # In place of a level.
    par: int | None = None
    # The par is worked out afresh from the player's results.
    par_follows: bool = False
    options: Options = Options()

    @classmethod
    def of(cls, game: Game) -> Self:
        options = Options.of(game)
        return cls(
            game.mode, game.rules, game.level, game.hard, game.par, game.par_follows, options
        )

    def game_for(self, player: Player, now: datetime) -> Game:
        """It is not saved yet, and has no starter or seats."""
        word_set = self.options.word_set
        game = blank_game(self.mode, self.rules, word_set, current_edition(word_set), now)
        self.options.apply_to(game)
        # A solo game with count clues has no limit on guesses, so it has a par to beat instead.
        game.par_follows = self.par_follows or (game.traits.solo and self.rules == COUNTS.name)
        game.par = even_par(player, word_set) if game.par_follows else self.par
        game.level = self.level if game.traits.has_levels and not game.par else None
        return game


def random_word(word_set: WordSet, among: Sequence[str] = ()) -> str:
    return secrets.choice(among or dealable(current_lexicon(word_set)))


def spend_new_game(player_id: int, address: str) -> None:
    throttle.spend("games", player_id)
    throttle.spend("address_games", address)


def create_game(
    setup: Setup,
    player: Player,
    opponent: Player | None = None,
    after: Game | None = None,
    *,
    asked_by: int | None = None,
    known_as: tuple[str, str] = ("", ""),
) -> Game:
    game = setup.game_for(player, timezone.now())
    game.rematch_of = after.code if after else ""
    game.asked_by = asked_by if game.traits.remote else None
    if game.traits.solo:
        limit = None if game.par else puzzle_rows(game.word_set)
        return store_puzzle(
            game, player, random_word(game.word_set), hard=setup.hard, guess_limit=limit
        )
    if game.traits.has_levels:
        game.starter = 0
        computer = Seat(player=opponent, secret=random_word(game.word_set), dealt=True)
        return store_game(game, Seat(player=player), computer)
    if game.is_quick_match and not game.days:
        game.deadline_at = game.created_at + TIME_TO_BEGIN
        game.downtime = downtime.total(game.created_at)
    game.starter = 1 - after.starter if after else secrets.randbelow(2)
    first, second = known_as
    return store_game(
        game, Seat(player=player, known_as=first), Seat(player=opponent, known_as=second)
    )


def create_quick_match(
    rules: str,
    first: Player,
    second: Player,
    *,
    rated: bool,
    days: int | None = None,
    word_set: WordSet = CLASSIC,
) -> Game:
    options = replace(QUICK_MATCH, time_control=None, days=days) if days else QUICK_MATCH
    setup = Setup(
        Mode.ONLINE.value, rules, options=replace(options, rated=rated, word_set=word_set)
    )
    return create_game(setup, first, second)


def blank_game(mode: str, rules: str, word_set: WordSet, edition_id: str, now: datetime) -> Game:
    """A game that is not saved yet, and has no starter or seats."""
    return Game(
        mode=mode,
        rules=rules,
        language=word_set.language.code,
        length=word_set.length,
        edition_id=edition_id,
        status=Status.CHOOSING.value,
        created_at=now,
        expires_at=now + settings.ROOM_LIFETIME if TRAITS[mode].expires else None,
    )


def store_puzzle(
    game: Game,
    player: Player,
    word: str,
    *,
    hard: bool,
    guess_limit: int | None = PUZZLE_GUESSES,
    dealt: bool = True,
    spelling: str = "",
) -> Game:
    """Save a game in which the other seat only holds the word, so that it begins at once."""
    game.status, game.turn_started_at = Status.PLAYING.value, game.created_at
    game.starter, game.guess_limit, game.hard = 0, guess_limit, hard
    holder = Seat(secret=word, spelling=spelling, dealt=dealt, takes_turns=False)
    return store_game(game, Seat(player=player), holder)


@transaction.atomic
def store_game(game: Game, *seats: Seat) -> Game:
    """Save a new game under an unused code, with its two seats."""
    game.seed = secrets.randbits(63)
    while game.pk is None:
        game.code = new_code()
        try:
            with transaction.atomic():
                game.save()
        except IntegrityError:
            if not Game.objects.filter(code=game.code).exists():
                raise
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
    Seat.objects.bulk_create(seats)
    game_created.send(Game, game=game, seats=seats)
    return game


def deal_among(words: Sequence[str], old: str) -> Deal:
    """It does not depend on which word is drawn, so a player may be told it."""
    if set(words) <= {old}:
        return Deal.SAME
    return Deal.AFRESH if old in words else Deal.DIFFERENT


@transaction.atomic
def branch(room: Room, seat: int, player: Player, kept: int, words: Sequence[str] = ()) -> Game:
    """Begin with the seat's first `kept` guesses. The game counts toward nothing.

    The secret is one of `words`, which must all fit their clues, or else the old one.
    """
    source, holder = room.game, room.seats[1 - seat]
    game = blank_game(Mode.SOLO, source.rules, source.word_set, source.edition_id, room.now)
    game.branch_of, game.branch_at, game.secrets = source.code, kept, source.secrets
    game.branch_seat, game.branch_deal = seat, deal_among(words, holder.secret)
    game.race_code = source.race_code
    word = secrets.choice(words) if words else holder.secret
    store_puzzle(
        game,
        player,
        word,
        hard=source.hard,
        guess_limit=source.guess_limit,
        dealt=holder.dealt,
        spelling=holder.spelling if word == holder.secret else "",
    )
    solver = game.seats.get(index=0)
    Guess.objects.bulk_create(
        Guess(seat=solver, number=number, word=word, clue=clue, made_at=room.now)
        for number, (word, clue) in enumerate(room.duel.sides[seat].moves[:kept], start=1)
    )
    # Notes on another word would mislead.
    if game.branch_deal == Deal.SAME:
        for notes in Notes.objects.filter(seat=room.seats[seat]):
            Notes.objects.create(seat=solver, pad=notes.pad, revision=1)
    return game
