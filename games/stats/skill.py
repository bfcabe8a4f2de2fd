"""Skill over time. A seat's skill is stored when its game is analysed, so a profile only reads.

The profile's page asks for any that it lacks, a few at a time.
"""

from dataclasses import dataclass
from functools import lru_cache
from statistics import mean

from accounts.models import Player
from common.database import release_connection
from games.editions import lexicon_in
from games.models import Seat, Secrets
from games.ops import throttle
from games.room.state import Room
from games.stats.charts import LineChart, skill_chart
from solver.review_process import Case, Review, analyse
from solver.rulesets import RULE_SETS
from solver.word_sets import WordSet

# The latest games that are plotted, for each rule set.
PLOTTED = 30
# How many games that nobody has reviewed are analysed for one request.
CATCH_UP = 5
# The most guesses in an analysis that is cached. At about 2 KB each, the cache stays under 20 MB.
LONGEST_KEPT = 60


def analyse_case(edition_id: str, case: Case) -> Review:
    """It waits for the review process, and holds no database connection meanwhile."""
    return (_analyse_once if len(case.moves) <= LONGEST_KEPT else _analyse)(edition_id, case)


def _analyse(edition_id: str, case: Case) -> Review:
    lexicon = lexicon_in(edition_id, case.word_set)
    release_connection()
    analysis, seconds = analyse(lexicon, case)
    throttle.charge(seconds)
    return analysis


_analyse_once = lru_cache(maxsize=128)(_analyse)


def case_of(room: Room, seat: int) -> Case:
    game, duel, row = room.game, room.duel, room.seats[seat]
    # Once the starter has solved, the other's guess of that number is known to be their last.
    has_last_guess = game.equal_turns and seat != duel.starter
    return Case(
        rules=duel.rules.name,
        moves=duel.sides[seat].moves,
        secret=duel.sides[1 - seat].secret,
        seed=game.seed,
        guess_limit=duel.score(duel.starter) if has_last_guess else duel.guess_limit,
        hard=duel.hard,
        dealt=room.seats[1 - seat].dealt,
        carried=game.branch_at or 0,
        hinted=frozenset(hint["guess"] for hint in game.hints or () if row.player_id),
        common=game.secrets == Secrets.COMMON,
        equal_turns=game.equal_turns,
        language=game.language,
        any_word=room.has_set_word,
    )


def analyse_side(room: Room, seat: int) -> Review:
    """The review of one side of a revealed game. It waits for the review process."""
    row = room.seats[seat]
    analysis = analyse_case(room.game.edition_id, case_of(room, seat))
    if row.player_id and row.skill != analysis.skill:
        Seat.objects.filter(pk=row.pk).update(skill=analysis.skill)
    return analysis


def _latest(player: Player, rules: str) -> list[Seat]:
    return list(player.seats.unaided(rules).select_related("game")[:PLOTTED])


@dataclass(frozen=True)
class Trend:
    """Games of one kind, the oldest first. Skills with other clues or words would not compare."""

    rules: str
    word_set: WordSet
    seats: list[Seat]

    @property
    def skills(self) -> list[int]:
        return [seat.skill or 0 for seat in self.seats]

    @property
    def average(self) -> int:
        return round(mean(self.skills))

    @property
    def chart(self) -> LineChart:
        return skill_chart(self.skills)


@dataclass(frozen=True)
class Progress:
    trends: list[Trend]
    # The games that are still to be analysed, the latest of each rule set first.
    waiting: list[Seat]


def progress_of(player: Player) -> Progress:
    trends, waiting = [], []
    for rules in RULE_SETS:
        seats = _latest(player, rules)
        waiting += [seat for seat in seats if seat.skill is None]
        judged = [seat for seat in seats if seat.skill is not None]
        trends += [
            Trend(rules, words, [seat for seat in reversed(judged) if seat.game.word_set == words])
            for words in dict.fromkeys(seat.game.word_set for seat in judged)
        ]
    return Progress(trends, waiting)


def catch_up(player: Player) -> None:
    seats = {seat.game: seat.index for seat in progress_of(player).waiting[:CATCH_UP]}
    for room in Room.load_many(list(seats)):
        analyse_side(room, seats[room.game])
