"""Players and games written straight to the database, so that setting up is quick."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import KarmaEntry, Player, User
from accounts.players import GUEST_KEY, player_of, renew
from daily.generator import challenge_for
from daily.models import Attempt
from daily.series import DUEL
from games.codes import new_code
from games.editions import current_edition
from games.models import Game, Guess, Seat
from games.modes import Mode
from games.rules import Reason
from ladder.models import Rating
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

GUESSES_EACH = 10
BATCH = 2000
# The word to find in every game that is already in play.
SECRET = "xylyl"

_words = random.Random(1)
_codes: set[str] = set()


@dataclass(frozen=True)
class Table:
    """A room with two players seated, and the commands that play it from first lock to a win."""

    code: str
    seat_ids: list[int]
    cookies: list[str]
    commands: list[dict[str, object]]


def cookie_of(player: Player) -> str:
    return cookies_of([player])[0]


def cookies_of(players: Sequence[Player]) -> list[str]:
    lasts_until, store = timezone.now() + timedelta(days=1), SessionStore()
    renew(store)  # As it has been, for anyone who has opened a page today.
    sessions = Session.objects.bulk_create(
        Session(secrets.token_hex(16), store.encode({**store, GUEST_KEY: player.pk}), lasts_until)
        for player in players
    )
    return [f"{settings.SESSION_COOKIE_NAME}={session.pk}" for session in sessions]


@transaction.atomic
def rated_accounts(count: int, rules: str) -> list[str]:
    """The cookies of signed-in players whose ratings have a standard deviation of 200."""
    cookies, spread = [], random.Random(1)
    for number in range(count):
        user = User.objects.create(username=f"rated{number}")
        Rating.objects.create(player=player_of(user), rules=rules, rating=spread.gauss(1500, 200))
        browser = Client()
        browser.force_login(user)
        cookies.append(f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}")
    return cookies


def _script(guesses_each: int) -> list[dict[str, object]]:
    """The seats take turns, seat 0 first. No two games have the same words."""
    first, second, *guesses = _words.sample(current_lexicon(CLASSIC).everyday, 2 * guesses_each + 1)
    commands: list[dict[str, object]] = [{"type": "lock", "word": w} for w in (first, second)]
    return commands + [
        {"type": "guess", "word": word, "number": turn // 2 + 1}
        for turn, word in enumerate([*guesses, first])
    ]


def _unused_code() -> str:
    """Among 100,000 random codes, two are now and then the same."""
    while (code := new_code()) in _codes:
        pass
    _codes.add(code)
    return code


def _games(count: int, **fields: object) -> list[Game]:
    fields |= {"rules": "counts", "edition_id": current_edition(CLASSIC), "seed": 1, "starter": 0}
    return Game.objects.bulk_create(Game(code=_unused_code(), **fields) for _ in range(count))


@transaction.atomic
def tables(count: int, guesses_each: int = GUESSES_EACH) -> list[Table]:
    expires_at = timezone.now() + settings.ROOM_LIFETIME
    games = _games(count, mode=Mode.ONLINE, status="choosing", expires_at=expires_at)
    players = Player.objects.bulk_create(Player() for _ in range(2 * count))
    seats = Seat.objects.bulk_create(
        Seat(game=games[place // 2], index=place % 2, player=player)
        for place, player in enumerate(players)
    )
    ids, cookies = [seat.pk for seat in seats], cookies_of(players)
    return [
        Table(game.code, ids[2 * n : 2 * n + 2], cookies[2 * n : 2 * n + 2], _script(guesses_each))
        for n, game in enumerate(games)
    ]


@transaction.atomic
def tables_in_play(
    count: int, guesses_each: int = GUESSES_EACH, clock_seconds: int | None = None
) -> list[Table]:
    """Both words are locked. The server starts a clock itself, once both players have come."""
    made, now = tables(count, guesses_each), timezone.now()
    games = Game.objects.filter(code__in=[table.code for table in made])
    games.update(status="playing", turn_started_at=now, clock_seconds=clock_seconds)
    arrived_at = None if clock_seconds else now
    Seat.objects.filter(game__in=games).update(secret=SECRET, arrived_at=arrived_at)
    return [replace(table, commands=table.commands[2:-1]) for table in made]


@transaction.atomic
def finished_table(guesses: int) -> Table:
    """A game that was given up after this many guesses in all."""
    (table,) = tables_in_play(1)
    now, words = timezone.now(), [word for word in current_lexicon(CLASSIC).words if word != SECRET]
    Guess.objects.bulk_create(
        Guess(
            seat_id=table.seat_ids[turn % 2],
            number=turn // 2 + 1,
            word=word,
            clue=COUNTS.clue(word, SECRET),
            made_at=now,
        )
        for turn, word in enumerate(_words.sample(words, guesses))
    )
    ended = {"status": "finished", "end_reason": Reason.LEFT, "winner": 1, "ended_at": now}
    Game.objects.filter(code=table.code).update(**ended)
    return table


@transaction.atomic
def slow_games(count: int, regular: Player | None = None) -> list[Game]:
    """Each has just begun, and it is the turn of the regular if there is one."""
    now = timezone.now()
    timing = {"turn_started_at": now, "deadline_at": now + timedelta(3), "downtime": timedelta()}
    games = _games(count, mode=Mode.ONLINE, status="playing", days=3, **timing)
    rivals = Player.objects.bulk_create(Player() for _ in games)
    Seat.objects.bulk_create(
        Seat(game=game, index=index, player=player, secret="plumb")
        for game, rival in zip(games, rivals, strict=True)
        for index, player in enumerate((regular, rival))
    )
    return games


def finished_games(count: int, regular: Player | None = None) -> None:
    """Half are online games with their karma, and half are attempts at today's daily."""
    for start in range(0, count, BATCH):
        with transaction.atomic():
            _finished_batch(min(BATCH, count - start), regular)
    analyse()


def analyse() -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # As autovacuum would have, by the time a site had grown.


def _finished_batch(count: int, regular: Player | None) -> None:
    now = timezone.now()
    ended = {"status": "finished", "end_reason": "solved", "winner": 0, "ended_at": now}
    online = _games(count // 2, mode=Mode.ONLINE, expires_at=now - timedelta(days=1), **ended)
    dailies = _games(count // 2, mode=Mode.DAILY, **ended)
    players = Player.objects.bulk_create(Player() for _ in dailies)
    challenge = challenge_for(now.date(), DUEL)
    Attempt.objects.bulk_create(
        Attempt(challenge=challenge, player=player, game=game, completed_the_day=True)
        for player, game in zip(players, dailies, strict=True)
    )
    pairs = [(game, (regular or players[n - 1], players[n])) for n, game in enumerate(online)] + [
        (game, (player, None)) for game, player in zip(dailies, players, strict=True)
    ]
    seats = Seat.objects.bulk_create(
        Seat(game=game, index=index, player=player, secret="plumb", score=None if index else 9)
        for game, pair in pairs
        for index, player in enumerate(pair)
    )
    KarmaEntry.objects.bulk_create(
        KarmaEntry(player=seat.player, key=f"game:{seat.game.code}:finished", points=1)
        for seat in seats
        if seat.player and seat.game.mode == Mode.ONLINE
    )
    # Millions of rows would take minutes as models.
    with connection.cursor() as cursor:
        for number, word in enumerate(current_lexicon(CLASSIC).everyday[:GUESSES_EACH], start=1):
            cursor.execute(
                f"INSERT INTO {Guess._meta.db_table} (seat_id, number, word, clue, made_at) "
                f"SELECT id, %s, %s, 0, %s FROM {Seat._meta.db_table} WHERE id >= %s",
                [number, word, now, seats[0].pk],
            )
